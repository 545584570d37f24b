package io.seawall.internal.entry;

import io.seawall.spi.CacheIntegration;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A cache's settings, checked and with the defaults filled in. Spans are in milliseconds. */
public record CacheSettings<K, V>(
    String name,
    String source,
    Expiry<K, V> expiry,
    boolean backgroundRefresh,
    long localTtl,
    long localSize,
    long localBytes,
    long maxWait,
    long maxPermitWait,
    boolean mergeLoads,
    long loadTimeout,
    long sourceLag,
    boolean readsPrimary,
    boolean shareValues,
    Predicate<? super K> validKeys,
    @Nullable Function<? super K, ? extends @Nullable V> fallback,
    CacheIntegration integration) {}
