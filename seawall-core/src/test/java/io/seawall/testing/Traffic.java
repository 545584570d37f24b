package io.seawall.testing;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.NodeStatus.RedisState;
import io.seawall.Row;
import io.seawall.Seawall;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * Two nodes whose callers read and write without pause, and check what must hold in every fault: no
 * error, no value from before the node's own write, and queues that do not grow with the calls.
 */
public final class Traffic {
  /** Short enough for a test to sit out, and long enough that a busy machine seldom causes it. */
  public static final Duration TIMEOUT = Duration.ofMillis(500);

  private static final int KEYS = 200;
  private static final int LOADS_PER_NODE = 2;
  private static final int CALLERS_PER_NODE = 4;
  private static final long PAUSE_NANOS = 2_000_000;

  private record Site(Seawall node, GuardedCache<Long, Row> rows, Map<Long, Long> written) {}

  private final Fleet fleet;
  private final List<Site> sites;
  private final List<Future<?>> callers = new ArrayList<>();
  private final AtomicInteger calls = new AtomicInteger();
  private final AtomicInteger running = new AtomicInteger();
  private final AtomicInteger peak = new AtomicInteger();
  private volatile boolean stopping;

  /** Returns once both nodes are reading from Redis. */
  public Traffic(Fleet fleet) {
    this.fleet = fleet;
    sites = List.of(site(), site());
    for (int i = 0; i < sites.size() * CALLERS_PER_NODE; i++) {
      Site site = sites.get(i % sites.size());
      Random random = new Random(i);
      callers.add(fleet.start(() -> callUntilStopped(site, random)));
    }
    awaitRedisInUse();
  }

  /** Waits for enough calls that each key is likely to be read, and dozens written. */
  public void flow() {
    int goal = calls.get() + 3 * KEYS;
    eventually().until(() -> calls.get() >= goal || callers.stream().anyMatch(Future::isDone));
  }

  public void awaitState(RedisState state) {
    sites.forEach(site -> eventually().until(() -> site.node.status().redis(), state::equals));
  }

  public void awaitRedisInUse() {
    awaitState(RedisState.UP);
    awaitRedisHits();
  }

  public void awaitRedisHits() {
    for (Site site : sites) {
      long before = site.rows.stats().redisHits();
      eventually().until(() -> site.rows.stats().redisHits() > before);
    }
  }

  /** Once the fault is over: Redis is used again, and every node comes to see every write. */
  public void assertRecovers() throws Exception {
    awaitRedisInUse();
    flow();
    stopping = true;
    for (Future<?> caller : callers) {
      caller.get();
    }
    assertThat(peak.get()).isLessThanOrEqualTo(sites.size() * LOADS_PER_NODE);
    List<Long> ids = IntStream.rangeClosed(1, KEYS).mapToObj(Long::valueOf).toList();
    for (Site site : sites) {
      eventually().until(() -> site.node.status().unsentWrites() == 0);
    }
    for (Site site : sites) {
      eventually()
          .untilAsserted(
              () ->
                  assertThat(site.rows.getAll(ids).values())
                      .hasSize(KEYS)
                      .allSatisfy(row -> assertThat(row).isEqualTo(fleet.database.find(row.id()))));
    }
  }

  /** No expiry and no {@code sourceLag}, which would heal a lost invalidation by themselves. */
  private Site site() {
    Seawall node =
        fleet.node(it -> it.source("default", source -> source.maxConcurrentLoads(LOADS_PER_NODE)));
    GuardedCache<Long, Row> rows =
        fleet
            .rowsBuilder(node)
            .sourceLag(Duration.ZERO)
            .localTtl(Duration.ofMinutes(10))
            .localSize(KEYS / 4)
            .build(this::query);
    return new Site(node, fleet.audited(rows), new ConcurrentHashMap<>());
  }

  private Row query(long id) throws Throwable {
    peak.accumulateAndGet(running.incrementAndGet(), Math::max);
    try {
      Row row = fleet.database.find(id);
      LockSupport.parkNanos(PAUSE_NANOS / 2);
      return row;
    } finally {
      running.decrementAndGet();
    }
  }

  private Void callUntilStopped(Site site, Random random) {
    while (!stopping && !Thread.currentThread().isInterrupted()) {
      long id = 1 + random.nextInt(KEYS);
      if (random.nextInt(20) == 0) {
        long version = fleet.database.update(id).version();
        site.rows.invalidate(id);
        site.written.merge(id, version, Math::max);
        // A key can be both owed to Redis and waiting for the log, where a record is under way.
        assertThat(site.node.status().unsentWrites()).isLessThanOrEqualTo(2 * KEYS + 1);
      } else {
        long oldest = site.written.getOrDefault(id, 1L);
        Row row = site.rows.get(id);
        assertThat(row.id()).isEqualTo(id);
        assertThat(row.version()).as("version of row %d", id).isGreaterThanOrEqualTo(oldest);
      }
      calls.incrementAndGet();
      LockSupport.parkNanos(PAUSE_NANOS);
    }
    return null;
  }
}
