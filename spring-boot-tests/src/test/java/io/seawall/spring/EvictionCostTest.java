package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.cache.Cache;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * What an eviction costs in Redis, whatever the number of its keys and of their aliases. A node has
 * one record of the change log under way at a time, so each record is a round trip.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class EvictionCostTest {
  private static final List<Long> IDS = LongStream.rangeClosed(1, 20).boxed().toList();

  static class Rows {
    @CacheEvict(cacheNames = "rows", key = "#id")
    public long evict(long id, LongSupplier change) {
      return change.getAsLong();
    }

    @CacheEvictEach(cacheNames = "rows", keys = "#ids")
    public long evictAll(List<Long> ids, LongSupplier change) {
      return change.getAsLong();
    }

    @CacheEvict(cacheNames = "rows", key = "#id", beforeInvocation = true)
    public void evictFirst(long id) {}
  }

  private final ConfigurableApplicationContext app = Apps.start(Rows.class, Apps.fleet());
  private final Rows rows = app.getBean(Rows.class);
  private final String namespace = app.getEnvironment().getProperty("seawall.namespace");

  @AfterAll
  void close() {
    app.close();
  }

  @Test
  void anEvictionIsOneIntentAndOneRecord() {
    assertOneRecord(() -> assertThat(rows.evict(1, this::intents)).isOne());
  }

  @Test
  void soIsOneOfManyKeys() {
    assertOneRecord(() -> assertThat(rows.evictAll(IDS, this::intents)).isOne());
  }

  @Test
  void oneBeforeTheMethodIsOneRecord() {
    assertOneRecord(() -> rows.evictFirst(1));
  }

  /** It may take several attempts, since a poll of the log sends what has been added so far. */
  private void assertOneRecord(Runnable eviction) {
    Cache cache = Apps.cache(app, "rows");
    List<Object> aliases = List.of(1L, 1, "1");
    Apps.until(
        () -> {
          aliases.forEach(key -> cache.get(key, () -> "row"));
          long before = logHead();
          eviction.run();
          assertThat(aliases).allMatch(key -> cache.get(key) == null);
          return logHead() - before == 1;
        });
  }

  private long intents() {
    return (Long) Apps.REDIS.call("ZCARD", namespace + ":#intents");
  }

  private long logHead() {
    String head = Apps.REDIS.text("HGET", namespace + ":#log", "head");
    return head == null ? 0 : Long.parseLong(head);
  }
}
