package io.seawall.benchmarks.client;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes up its rows, so that a load costs what the cache adds, and counts the queries. */
public final class Database {
  private final LongAdder queries = new LongAdder();
  private final List<String> descriptions;
  private final long latencyNanos;

  public Database(String description, Duration latency) {
    this(List.of(description), latency);
  }

  /** The rows take these descriptions in turn. */
  public Database(List<String> descriptions, Duration latency) {
    this.descriptions = descriptions;
    this.latencyNanos = latency.toNanos();
  }

  /** A row, without a query. */
  public Product row(String key) {
    long id = Catalogue.id(key);
    return Catalogue.product(id, descriptions.get(Math.floorMod(id, descriptions.size())));
  }

  public long queries() {
    return queries.sum();
  }

  @Nullable Product find(String key) {
    query();
    return exists(key) ? row(key) : null;
  }

  Map<String, Product> findAll(Collection<String> keys) {
    query();
    return keys.stream().filter(Database::exists).collect(Collectors.toMap(key -> key, this::row));
  }

  private static boolean exists(String key) {
    return Catalogue.id(key) < Catalogue.FIRST_ABSENT;
  }

  private void query() {
    queries.increment();
    long end = System.nanoTime() + latencyNanos;
    // A permit left over from the cache's own waiting would end a single park at once.
    for (long left = latencyNanos; left > 0; left = end - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }
}
