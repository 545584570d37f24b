package io.seawall.soak;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.NodeStatus;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import io.seawall.soak.Event.Sample;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;

/** One Seawall with its caches, in a process of its own. */
final class Node {
  static final int LOAD_LIMIT = 4;

  private static final int BATCH_SIZE = 16;

  final int id;
  final boolean usesIntents;
  final Seawall seawall;
  final Database database;
  final Recorder recorder;
  final LongAdder calls = new LongAdder();

  private final Map<Subject, GuardedCache<Integer, Database.Row>> caches =
      new EnumMap<>(Subject.class);
  private final GuardedCache<Integer, Database.Row> pages;
  private final AtomicInteger loads = new AtomicInteger();
  private final AtomicInteger peakLoads = new AtomicInteger();

  Node(int id, boolean usesIntents, RedisSettings redis, Database database, Recorder recorder) {
    this.id = id;
    this.usesIntents = usesIntents;
    this.database = database;
    this.recorder = recorder;
    seawall =
        Seawall.builder()
            .redis(redis)
            .transactions(Transaction::current)
            .source("default", source -> source.maxConcurrentLoads(LOAD_LIMIT))
            .build();
    for (Subject subject : Subject.values()) {
      caches.put(subject, settings(subject).build(rows -> load(subject, rows), BATCH_SIZE));
    }
    pages = dependingOn(dependingOn(cache(Subject.DEPENDENT), "sections"), "pages");
  }

  GuardedCache<Integer, Database.Row> cache(Subject subject) {
    return Objects.requireNonNull(caches.get(subject));
  }

  GuardedCache<Integer, Database.Row> cacheForReads(Subject subject) {
    return subject == Subject.DEPENDENT ? pages : cache(subject);
  }

  /** Stands in for the answer of a call that does not say whether Redis acknowledged it. */
  boolean hasSentAll() {
    NodeStatus status = seawall.status();
    return status.redis() == NodeStatus.RedisState.UP && status.unsentWrites() == 0;
  }

  void sample() {
    long start = Time.now();
    NodeStatus status = seawall.status();
    recorder.record(
        new Sample(
            id,
            start,
            Time.now(),
            status.redis() == NodeStatus.RedisState.UP,
            status.logLag().toNanos(),
            status.unsentWrites(),
            calls.sum(),
            peakLoads.get()));
  }

  private CacheBuilder<Integer, Database.Row> settings(Subject subject) {
    var cache = seawall.cache(subject.name(), Integer.class, Database.Row.class);
    Duration sourceLag = Duration.ofNanos(subject.sourceLag);
    return switch (subject) {
      case DEFAULT -> cache;
      case STRICT -> cache.strict().sourceLag(sourceLag);
      case TAGGED ->
          cache.sourceLag(sourceLag).tags((key, row) -> List.of(Subject.tagOf(row.id())));
      case DEPENDENT -> cache.sourceLag(sourceLag);
      case FILTERED ->
          cache
              .localTtl(Duration.ofNanos(subject.localTtl))
              .sourceLag(sourceLag)
              .filter(Database.ROWS, () -> database.keys(subject));
    };
  }

  /** Its loader is sometimes slow after its read, so that a write can overtake it. */
  private GuardedCache<Integer, Database.Row> dependingOn(
      GuardedCache<Integer, Database.Row> parts, String name) {
    return seawall
        .cache(name, Integer.class, Database.Row.class)
        .dependsOnReads()
        .build(
            key -> {
              Database.Row part = parts.get(key);
              sometimesWait(Subject.DEPENDENT, Set.of(key));
              return part;
            });
  }

  private Map<Integer, Database.Row> load(Subject table, Set<Integer> rows) {
    int running = loads.incrementAndGet();
    try {
      peakLoads.accumulateAndGet(running, Math::max);
      return query(table, rows);
    } finally {
      loads.decrementAndGet();
    }
  }

  /** A slow query reads first and waits afterwards, so that a write can overtake it. */
  private Map<Integer, Database.Row> query(Subject table, Set<Integer> rows) {
    Map<Integer, Database.Row> found = new HashMap<>();
    rows.forEach(row -> found.compute(row, (key, none) -> database.find(table, key)));
    sometimesWait(table, rows);
    return found;
  }

  private void sometimesWait(Subject table, Set<Integer> rows) {
    Random random = ThreadLocalRandom.current();
    int draw = random.nextInt(1_000);
    if (draw < 6) {
      rows.stream().limit(1).forEach(row -> database.spotlight(table, row));
      Time.sleep(random.nextLong(300 * Time.MILLI));
    } else if (draw < 50) {
      Time.sleep(random.nextLong(20 * Time.MILLI));
    }
  }
}
