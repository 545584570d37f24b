package io.seawall.benchmarks.client;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.NodeStatus;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import io.seawall.SeawallBuilder;
import io.seawall.benchmarks.report.Validity;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Seawall, with every default defence on. */
public final class SeawallClient implements Client {
  /** As long as Redisson's, so that a busy machine is not taken for an outage. */
  static final Duration REDIS_TIMEOUT = Duration.ofSeconds(3);

  private static final int BATCH = 512;

  private final GuardedCache<String, Product> cache;
  private final Seawall node;

  public SeawallClient(Needs needs) {
    this(needs, node(needs.site()), UnaryOperator.identity());
  }

  SeawallClient(Needs needs, Seawall node, UnaryOperator<CacheBuilder<String, Product>> feature) {
    this.node = node;
    CacheBuilder<String, Product> builder =
        feature.apply(builder(node, Catalogue.CACHE, Product.class).localSize(needs.localSize()));
    int rows = needs.filteredRows();
    if (rows > 0) {
      builder.filter(rows, () -> Catalogue.keys(rows).stream());
    }
    cache = builder.build(needs.database()::findAll, BATCH);
    cache.ready().join();
  }

  public static Seawall node(Site site) {
    return node(site, Seawall.builder());
  }

  static Seawall node(Site site, SeawallBuilder builder) {
    RedisSettings redis = RedisSettings.of(site.uris()).timeout(REDIS_TIMEOUT);
    return connected(site.own(builder.redis(redis).build(), Seawall::close));
  }

  /** A node starts without Redis if that is slow to answer, as it is while several JVMs start. */
  static Seawall connected(Seawall node) {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
    while (node.status().redis() != NodeStatus.RedisState.UP) {
      Validity.verify(System.nanoTime() - deadline < 0, "Seawall has reached Redis");
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
    }
    return node;
  }

  public static <V> CacheBuilder<String, V> builder(Site site, Class<V> type) {
    return builder(node(site), Catalogue.CACHE, type);
  }

  public static <V> CacheBuilder<String, V> builder(Seawall node, String name, Class<V> type) {
    return node.cache(name, String.class, type)
        .ttl(Catalogue.TTL)
        .localTtl(Catalogue.TTL)
        .localSize(Catalogue.LOCAL_SIZE);
  }

  @Override
  public @Nullable Product get(String key) {
    return cache.get(key);
  }

  @Override
  public @Nullable Product lookup(String key) {
    return cache.lookup(key).value();
  }

  @Override
  public CompletableFuture<? extends @Nullable Object> getAsync(String key) {
    return cache.getAsync(key);
  }

  @Override
  public Collection<Product> getAll(Set<String> keys) {
    return cache.getAll(keys).values();
  }

  @Override
  public void put(String key, Product value) {
    cache.put(key, value);
  }

  @Override
  public void invalidate(String key) {
    cache.invalidate(key);
  }

  @Override
  public void write(String key) {
    cache.write(key, () -> {});
  }

  @Override
  public Blobs blobs() {
    GuardedCache<String, byte[]> blobs =
        builder(node, Blobs.CACHE, byte[].class).build(key -> new byte[0]);
    return new Blobs(blobs::put, blobs::get);
  }

  @Override
  public void fill(List<String> keys) {
    cache.getAll(keys);
  }
}
