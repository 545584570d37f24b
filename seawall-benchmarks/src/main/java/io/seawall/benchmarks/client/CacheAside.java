package io.seawall.benchmarks.client;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RBatch;
import org.redisson.api.RBucket;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;

/** The pattern that teams write by hand: read, lock in Redis, read again, load and store. */
public final class CacheAside implements Client {
  private static final String ABSENT = "absent";
  private static final String PREFIX = "aside:";

  private final RedissonClient redisson;
  private final Database database;

  public CacheAside(Needs needs) {
    redisson = RedissonMap.connect(needs.site());
    database = needs.database();
  }

  @Override
  public @Nullable Product get(String key) {
    Object cached = bucket(key).get();
    return (cached == null ? load(key) : cached) instanceof Product product ? product : null;
  }

  private Object load(String key) {
    RLock lock = redisson.getLock("lock:" + key);
    lock.lock();
    try {
      Object value = bucket(key).get();
      if (value == null) {
        value = Objects.requireNonNullElse(database.find(key), ABSENT);
        bucket(key).set(value, Catalogue.TTL);
      }
      return value;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public CompletableFuture<? extends @Nullable Object> getAsync(String key) {
    return bucket(key).getAsync().toCompletableFuture();
  }

  @Override
  public Collection<Product> getAll(Set<String> keys) {
    String[] names = keys.stream().map(PREFIX::concat).toArray(String[]::new);
    return redisson.getBuckets().<Product>get(names).values();
  }

  @Override
  public void put(String key, Product value) {
    bucket(key).set(value, Catalogue.TTL);
  }

  @Override
  public void invalidate(String key) {
    bucket(key).delete();
  }

  @Override
  public Blobs blobs() {
    return new Blobs(
        (key, value) -> bucket(key).set(value, Catalogue.TTL), key -> bucket(key).get());
  }

  @Override
  public void fill(List<String> keys) {
    RBatch batch = redisson.createBatch();
    database
        .findAll(keys)
        .forEach((key, row) -> batch.getBucket(PREFIX + key).setAsync(row, Catalogue.TTL));
    batch.execute();
  }

  private RBucket<Object> bucket(String key) {
    return redisson.getBucket(PREFIX + key);
  }
}
