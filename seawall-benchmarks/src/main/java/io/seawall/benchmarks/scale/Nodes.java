package io.seawall.benchmarks.scale;

import io.seawall.CacheBuilder;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import io.seawall.SeawallBuilder;
import io.seawall.benchmarks.report.Validity;
import io.seawall.lab.RedisServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/** Nodes in this JVM on a Redis of their own, and the rows that they cache. */
final class Nodes implements AutoCloseable {
  static final String NAMESPACE = "scale";
  static final int VALUE_BYTES = 100;
  static final long LOOK_EVERY_NANOS = 100_000;

  /** So that a busy machine is not taken for an outage. */
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  final RedisServer redis = RedisServer.start();
  private final List<Seawall> started = new ArrayList<>();

  static void await(String claim, BooleanSupplier holds) {
    long start = System.nanoTime();
    while (!holds.getAsBoolean()) {
      Validity.verify(
          System.nanoTime() - start < TimeUnit.MINUTES.toNanos(1), claim + " within a minute");
      LockSupport.parkNanos(LOOK_EVERY_NANOS);
    }
  }

  static List<String> keys(int count) {
    return IntStream.range(0, count).mapToObj(i -> "product-" + i).toList();
  }

  /** A new string at each call. */
  static String value(String key) {
    return key + ".".repeat(VALUE_BYTES - key.length());
  }

  /** A cache in which nothing expires while it is measured. */
  static CacheBuilder<String, String> cache(Seawall node, String name) {
    Duration life = Duration.ofHours(1);
    return node.cache(name, String.class, String.class).ttl(life).localTtl(life);
  }

  Seawall start() {
    return start(Seawall.builder());
  }

  Seawall start(SeawallBuilder builder) {
    Seawall node =
        builder.redis(RedisSettings.of(redis.uri()).timeout(TIMEOUT)).namespace(NAMESPACE).build();
    started.add(node);
    return node;
  }

  /** A field of Redis's {@code INFO}. */
  long info(String section, String field) {
    return Long.parseLong(Objects.requireNonNull(redis.info(section).get(field)));
  }

  @Override
  public void close() {
    started.forEach(Seawall::close);
    redis.close();
  }
}
