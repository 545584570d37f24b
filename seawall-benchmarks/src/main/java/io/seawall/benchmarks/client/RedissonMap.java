package io.seawall.benchmarks.client;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.redisson.Redisson;
import org.redisson.api.RMap;
import org.redisson.api.RedissonClient;
import org.redisson.api.map.MapLoader;
import org.redisson.api.options.LocalCachedMapOptions;
import org.redisson.api.options.MapOptions;
import org.redisson.config.Config;
import org.redisson.config.ReadMode;

/**
 * Redisson's map with a loader, which runs under a lock in Redis. A plain map reads with one HGET;
 * the map whose entries expire would run a script.
 */
public final class RedissonMap implements Client {
  private record Loader(Database database) implements MapLoader<String, Product> {
    @Override
    public @Nullable Product load(String key) {
      return database.find(key);
    }

    @Override
    public Iterable<String> loadAllKeys() {
      return List.of();
    }
  }

  private final RMap<String, Product> map;
  private final Database database;
  private final RedissonClient client;

  public RedissonMap(Needs needs) {
    database = needs.database();
    client = connect(needs.site());
    Loader loader = new Loader(database);
    map =
        needs.localTier()
            ? client.getLocalCachedMap(localOptions().storeCacheMiss(true).loader(loader))
            : client.getMap(MapOptions.<String, Product>name(Catalogue.CACHE).loader(loader));
  }

  /** Its fastest form: with no size limit a hit keeps no order, and it encodes no key. */
  public static LocalCachedMapOptions<String, Product> localOptions() {
    return localOptions(Catalogue.CACHE);
  }

  private static <V> LocalCachedMapOptions<String, V> localOptions(String name) {
    return LocalCachedMapOptions.<String, V>name(name)
        .useObjectAsCacheKey(true)
        .timeToLive(Catalogue.TTL);
  }

  /**
   * The default codec (Kryo), threads and pool. On Cluster it reads primaries, as the others do.
   */
  public static RedissonClient connect(Site site) {
    Config config = new Config();
    if (site.isCluster()) {
      config.useClusterServers().setReadMode(ReadMode.MASTER).addNodeAddress(site.uri());
    } else {
      config.useSingleServer().setAddress(site.uri());
    }
    return site.own(Redisson.create(config), client -> client.shutdown(0, 2, TimeUnit.SECONDS));
  }

  @Override
  public @Nullable Product get(String key) {
    return map.get(key);
  }

  @Override
  public CompletableFuture<? extends @Nullable Object> getAsync(String key) {
    return map.getAsync(key).toCompletableFuture();
  }

  @Override
  public Collection<Product> getAll(Set<String> keys) {
    return map.getAll(keys).values();
  }

  @Override
  public void put(String key, Product value) {
    map.fastPut(key, value);
  }

  @Override
  public void invalidate(String key) {
    map.fastRemove(key);
  }

  @Override
  public Blobs blobs() {
    RMap<String, byte[]> blobs = client.getLocalCachedMap(localOptions(Blobs.CACHE));
    return new Blobs(blobs::fastPut, blobs::get);
  }

  @Override
  public void fill(List<String> keys) {
    map.putAll(database.findAll(keys));
  }
}
