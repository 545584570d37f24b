package io.seawall.internal.engine;

import io.seawall.NodeStatus.RedisState;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.RedisConfig;
import io.seawall.internal.redis.RedisFailure;
import io.seawall.internal.redis.Server;
import io.seawall.internal.store.redis.ChangeLog;
import io.seawall.internal.store.redis.FailoverDetector;
import io.seawall.internal.store.redis.NodeHeartbeat;
import io.seawall.internal.store.redis.RedisStore;
import io.seawall.internal.time.NodeClock;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node's life with Redis: the first contact, the routine of the link thread, and the farewell.
 */
final class RedisLifecycle {
  private static final Logger LOG = LoggerFactory.getLogger(RedisLifecycle.class);
  private static final long START_MILLIS = 5_000;
  private static final long FAREWELL_MILLIS = 2_000;
  private static final long PAYMENT_MILLIS = 100;

  /** A JVM that is still loading classes can miss its first timeout with Redis in good health. */
  private static final int TROUBLES_AT_START = 2;

  /** The longest pause between ticks that counts against Redis. A longer one was this JVM's own. */
  private static final long LONGEST_TICK = 3 * Threads.TICK_MILLIS;

  final RedisStore.Link shared;
  final ChangeLog log;
  final NodeHeartbeat roll;
  private final Node node;
  private final NodeClock clock;
  private final Redis redis;
  final ServerHealthCheck inspector;

  /**
   * Completes with the refusal of the credentials, or with null when there is no use in waiting.
   */
  private final CompletableFuture<@Nullable RedisFailure> started = new CompletableFuture<>();

  private final CompletableFuture<Void> settled = new CompletableFuture<>();
  private final PeriodicTask payment = new PeriodicTask();
  private final PeriodicTask rollCall = new PeriodicTask();
  private volatile boolean closing;
  private volatile long safeBefore = Lifetime.NEVER;
  private volatile @Nullable String trouble;

  /** What the log last said. Null until the start is over. */
  private volatile @Nullable RedisState reported;

  private int troubles;
  private long watchedAt;

  RedisLifecycle(Node node, RedisConfig config) {
    this.node = node;
    clock = node.clock;
    redis = new Redis(config, node.threads.link, this::troubled);
    log = new ChangeLog(redis, node.keySpace.own("log"), clock, node.threads.link, node.caches);
    roll = new NodeHeartbeat(redis, node.keySpace.own("nodes"));
    shared = new RedisStore.Link(redis, log, clock, node.threads.link);
    inspector = new ServerHealthCheck(shared, node.keySpace, this::takenOver, this::troubled);
  }

  /** Waits a bounded time for Redis. Throws only if Redis turns the credentials down. */
  void start() {
    node.threads.everyTick(node.threads.link, this::maintain);
    node.threads.everyTick(node.threads.ticker, this::watch);
    Futures.await(started, START_MILLIS);
    started.complete(null);
    RedisFailure refusal = started.join();
    if (refusal != null) {
      throw new IllegalStateException(
          "Redis refused the credentials: "
              + sentence(refusal)
              + ". Check the user and password, and the user's ACL.");
    }
    boolean down = state() == RedisState.DOWN;
    if (down) {
      LOG.warn(
          "Seawall starts without Redis, and keeps trying: {}. If Redis is running, check the host,"
              + " port, database and scheme (redis or rediss) in its URI.",
          Objects.requireNonNullElse(trouble, "no answer yet"));
    }
    reported = down ? RedisState.DOWN : RedisState.UP;
  }

  RedisState state() {
    long trusted = redis.servers().stream().filter(Server::isTrusted).count();
    if (trusted == 0) {
      return RedisState.DOWN;
    }
    return trusted == redis.primaries() ? RedisState.UP : RedisState.PARTLY_DOWN;
  }

  @Nullable String lastTrouble() {
    return trouble;
  }

  /** No failover can lose a write from before this time and leave it to the nodes to repeat. */
  long safeBefore() {
    return safeBefore;
  }

  int unsentWrites() {
    return node.debts.count() + log.unannounced();
  }

  /** Gives the last writes a moment to reach Redis and the other nodes. */
  void close() {
    closing = true;
    if (unfinishedWrites() > 0 && !Futures.await(settled, FAREWELL_MILLIS)) {
      LOG.warn(
          "Seawall is closing with {} writes that Redis does not have, so other nodes may serve old"
              + " values until they expire. Once Redis is back, clear these caches: {}",
          unfinishedWrites(),
          Stream.concat(node.caches.writing(), node.debts.caches())
              .map(cache -> cache.settings.name())
              .distinct()
              .sorted()
              .toList());
    }
    node.threads.stopChores();
    redis.close();
  }

  /** Counts in the order of a write's stages, so that none is missed as it moves on. */
  private int unfinishedWrites() {
    return node.caches.writing().mapToInt(cache -> cache.writesUnderWay.get()).sum()
        + unsentWrites();
  }

  private void maintain() {
    long uptime = clock.uptime();
    redis.maintain(uptime);
    inspector.maintain(uptime);
    log.maintain();
    if (node.debts.count() > 0) {
      payment.runEvery(PAYMENT_MILLIS, uptime, () -> node.debts.retry(node.threads.link));
    }
    RedisState state = state();
    if (roll.isReachable() && !node.writesOnly) {
      rollCall.runEvery(
          NodeHeartbeat.INTERVAL_MILLIS, uptime, () -> roll.answer().thenRun(this::counted));
    }
    long passedAt = Math.max(Lifetime.NEVER, inspector.allPassedAt());
    safeBefore = Math.max(safeBefore, passedAt - FailoverDetector.MEMORY_MILLIS);
    report(state);
    if (closing && unfinishedWrites() == 0) {
      settled.complete(null);
    }
  }

  private void takenOver() {
    node.caches.hearsay.doubtWritesSince(safeBefore);
    node.debts.oweRecentWrites();
  }

  private void counted() {
    node.guards().forEach(guard -> guard.divideAmong(roll.nodes()));
  }

  private void watch() {
    long uptime = clock.uptime();
    redis.watch(Math.min(uptime - watchedAt, LONGEST_TICK));
    watchedAt = uptime;
  }

  private void troubled(RedisFailure failure) {
    trouble = sentence(failure);
    if (failure.refusesCredentials()) {
      started.complete(failure);
    } else if (++troubles >= TROUBLES_AT_START) {
      started.complete(null);
    }
  }

  private static String sentence(RedisFailure failure) {
    return String.valueOf(failure.getMessage()).replaceFirst("\\.$", "");
  }

  private void report(RedisState state) {
    if (state == RedisState.UP && rollCall.isIdle()) {
      started.complete(null);
    }
    if (reported == null || state == reported || closing) {
      return;
    }
    reported = state;
    if (state == RedisState.UP) {
      LOG.info("Redis is in use again");
    } else {
      LOG.warn(
          "Redis is {}: {}. Reads go to local copies and the source.",
          state,
          trouble != null ? trouble : "no answer yet");
    }
  }
}
