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
    CacheIntegration integration) {

  /** For a cache that is only ever invalidated. */
  public static <K, V> CacheSettings<K, V> withoutValues(String name, long sourceLag) {
    var expiry = new Expiry<K, V>(1, null, 0, 0, 0, 0L, 0, CacheIntegration.NONE);
    return new CacheSettings<>(
        name,
        "",
        expiry,
        false,
        1,
        0,
        1,
        0,
        0,
        false,
        1,
        sourceLag,
        false,
        true,
        key -> true,
        null,
        CacheIntegration.NONE);
  }
}
