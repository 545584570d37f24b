package io.seawall;

import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.DependencyRules;
import io.seawall.internal.entry.Expiry;
import io.seawall.internal.filter.FilterRules;
import io.seawall.internal.key.KeyCodec;
import io.seawall.internal.key.Tenants;
import io.seawall.internal.load.BatchLoader;
import io.seawall.internal.node.CacheDefinition;
import io.seawall.internal.node.Node;
import io.seawall.internal.time.NodeClock;
import io.seawall.internal.value.ValueSerializer;
import io.seawall.internal.warmup.Readiness;
import io.seawall.internal.warmup.WarmUpPlan;
import io.seawall.spi.CacheIntegration;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a {@link CacheBuilder} has been told, with its defaults and its checks for conflicts. */
final class CacheOptions<K, V> {
  private static final long MINUTE = Duration.ofMinutes(1).toMillis();

  private static final long DEFAULT_WAIT = 5_000;

  private final Node node;
  final String name;
  private final TypeRef<K> keyType;
  private final TypeRef<V> valueType;
  final List<String> allowed = new ArrayList<>();
  String source = SourceSettings.DEFAULT_NAME;
  @Nullable Long ttl;
  @Nullable BiFunction<? super K, ? super V, Duration> ttlOf;
  double jitter = 0.25;
  double refreshAhead = 0.2;
  boolean backgroundRefresh;
  long staleWhileRevalidate;
  @Nullable Long staleIfError;
  @Nullable Long absentTtl;
  @Nullable Long localTtl;
  @Nullable Long localSize;
  long localBytes = 32L << 20;
  @Nullable Long maxWait;
  boolean mergeLoads;
  long loadTimeout = 30_000;
  long sourceLag = 5_000;
  boolean readsPrimary;
  boolean shareValues;
  boolean strict;
  Predicate<? super K> validKeys = key -> true;
  @Nullable Function<? super K, ? extends @Nullable V> fallback;
  @Nullable KeyEncoder<? super K> keyEncoder;
  @Nullable ValueCodec<V> codec;
  @Nullable Function<KeyCodec<K>, FilterRules> filter;
  @Nullable WarmUpPlan<K, V> warmUp;
  boolean warmUpHotKeys;
  long readyTimeout = MINUTE;
  CacheIntegration integration = CacheIntegration.NONE;
  @Nullable BiFunction<? super K, ? super V, ? extends Collection<String>> tagsOf;
  boolean dependsOnReads;
  boolean sharedByTenants;

  CacheOptions(Node node, String name, TypeRef<K> keyType, TypeRef<V> valueType) {
    this.node = node;
    this.name = name;
    this.keyType = keyType;
    this.valueType = valueType;
  }

  GuardedCache<K, V> create(BatchLoader<K, V> loader) {
    refuseConflicts();
    Tenants tenants = sharedByTenants ? null : node.tenants();
    KeyCodec<K> keys =
        new KeyCodec<>(
            node.keySpace().prefix(name),
            keyType.type(),
            keyEncoder,
            integration.takesLargeKeys(),
            tenants);
    boolean scans = (filter != null || warmUp != null) && integration.allowsBackgroundScans();
    return node.cache(
        new CacheDefinition<>(
            settings(),
            keys,
            new ValueSerializer<>(
                valueType.type(),
                codec,
                List.copyOf(allowed),
                node.trustedClasses(),
                integration.classLoader()),
            loader,
            new DependencyRules<K, V>(
                tagsOf,
                dependsOnReads,
                tenants != null,
                sharedByTenants && node.tenants() != null,
                strict),
            new Readiness<>(
                scans && filter != null ? filter.apply(keys) : null,
                scans ? warmUp : null,
                warmUpHotKeys,
                readyTimeout)));
  }

  private void refuseConflicts() {
    if ((filter != null || warmUp != null)
        && keyEncoder != null
        && keyEncoder.mayDependOnThread()) {
      throw new IllegalArgumentException(
          ("Cache '%s': %s and keyEncoder conflict, because keys would be encoded without their caller's"
                  + " tenant. Make the tenant a part of the key, or use KeyEncoder.ofKeyAlone.")
              .formatted(name, filter != null ? "filter" : "warmUp"));
    }
    if (dependsOnReads && warmUp != null && warmUp.rows() != null) {
      throw new IllegalArgumentException(
          "Cache '"
              + name
              + "': dependsOnReads and warmUpEntries conflict, because only a load shows what a value depends on. Use warmUp.");
    }
  }

  private CacheSettings<K, V> settings() {
    Rules.zeroIfStrict(strict, name, "localSize", localSize);
    Rules.zeroIfStrict(strict, name, "staleIfError", staleIfError);
    Rules.zeroIfStrict(strict, name, "staleWhileRevalidate", staleWhileRevalidate);
    long life = Objects.requireNonNullElse(ttl, ttlOf == null ? 30 * MINUTE : NodeClock.FOREVER);
    return new CacheSettings<>(
        name,
        source,
        new Expiry<>(
            life,
            ttlOf,
            jitter,
            refreshAhead,
            staleWhileRevalidate,
            strict ? Long.valueOf(0) : staleIfError,
            Objects.requireNonNullElse(absentTtl, Math.min(life, MINUTE)),
            integration),
        backgroundRefresh,
        Objects.requireNonNullElse(localTtl, node.hasRedis() ? MINUTE : NodeClock.FOREVER),
        Objects.requireNonNullElse(localSize, strict ? 0L : 10_000L),
        localBytes,
        Objects.requireNonNullElse(maxWait, DEFAULT_WAIT + loadTimeout),
        Objects.requireNonNullElse(maxWait, DEFAULT_WAIT),
        mergeLoads,
        loadTimeout,
        sourceLag,
        readsPrimary,
        shareValues,
        validKeys,
        fallback,
        integration);
  }
}
