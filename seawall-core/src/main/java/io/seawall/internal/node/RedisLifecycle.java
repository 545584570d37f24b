package io.seawall.internal.node;

import io.seawall.NodeStatus;
import io.seawall.NodeStatus.RedisState;
import io.seawall.SourceStatus;
import io.seawall.internal.coherence.CoherenceRegistry;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.concurrent.PeriodicTask;
import io.seawall.internal.concurrent.Threads;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.key.KeySpace;
import io.seawall.internal.monitor.RedisHealth;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.RedisConfig;
import io.seawall.internal.redis.RedisFailure;
import io.seawall.internal.redis.Server;
import io.seawall.internal.store.redis.ChangeLog;
import io.seawall.internal.store.redis.EntryCommands;
import io.seawall.internal.store.redis.FailoverDetector;
import io.seawall.internal.store.redis.NodeHeartbeat;
import io.seawall.internal.store.redis.RedisLink;
import io.seawall.internal.store.redis.ServerHealthCheck;
import io.seawall.internal.time.NodeClock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connects to Redis, runs the periodic maintenance, and flushes writes on close. */
final class RedisLifecycle {
  private static final Logger LOG = LoggerFactory.getLogger(RedisLifecycle.class);
  private static final long START_MILLIS = 5_000;
  private static final long SHUTDOWN_MILLIS = 2_000;
  private static final long RETRY_MILLIS = 100;

  /** A JVM that is still loading classes can miss its first timeout although Redis is healthy. */
  private static final int ERRORS_AT_START = 2;

  /** The longest pause between ticks that counts against Redis. A longer one was this JVM's own. */
  private static final long MAX_TICK_MILLIS = 3 * Threads.TICK_MILLIS;

  final RedisLink link;
  private final CoherenceRegistry coherence;
  private final Threads threads;
  private final NodeClock clock;
  private final boolean sendsHeartbeats;
  private final IntConsumer onNodeCount;
  private final RedisErrorLog errorLog;
  private final Redis redis;
  private final ChangeLog log;
  private final NodeHeartbeat heartbeat;
  private final ServerHealthCheck healthCheck;
  private final PeriodicTask retries = new PeriodicTask();
  private final PeriodicTask heartbeats = new PeriodicTask();

  /**
   * Completes with the rejection of the credentials, or with null when waiting is of no more use.
   */
  private final CompletableFuture<@Nullable RedisFailure> started = new CompletableFuture<>();

  private final CompletableFuture<Void> flushed = new CompletableFuture<>();
  private volatile boolean closing;
  private volatile long safeBefore = Lifetime.NEVER;

  /** The state that was last logged. Null until the start is over. */
  private volatile @Nullable RedisState loggedState;

  private int errors;
  private long lastTickAt;

  RedisLifecycle(
      RedisConfig config,
      KeySpace keySpace,
      CoherenceRegistry coherence,
      Threads threads,
      NodeClock clock,
      boolean sendsHeartbeats,
      IntConsumer onNodeCount) {
    this.coherence = coherence;
    this.threads = threads;
    this.clock = clock;
    this.sendsHeartbeats = sendsHeartbeats;
    this.onNodeCount = onNodeCount;
    errorLog = new RedisErrorLog(clock);
    redis = new Redis(config, threads.link, this::onError, errorLog::warn);
    log = new ChangeLog(redis, keySpace.own("log"), clock, threads.link, coherence);

    link = new RedisLink(new EntryCommands(redis, log, coherence, clock), keySpace, threads.link);
    heartbeat = link.heartbeat();
    healthCheck =
        new ServerHealthCheck(
            link, keySpace, () -> coherence.onFailover(safeBefore), this::onError);
  }

  /**
   * Waits a bounded time, and tells whether Redis is in use. Throws if it rejects the credentials.
   */
  boolean start() {
    threads.everyTick(threads.link, this::maintain);
    threads.everyTick(threads.ticker, this::checkTimeouts);
    Futures.await(started, START_MILLIS);
    started.complete(null);
    RedisFailure rejection = started.join();
    if (rejection != null) {
      throw new IllegalStateException(
          "Redis refused the credentials: "
              + rejection.describe()
              + ". Check the user and password, and the user's ACL.");
    }
    boolean down = state() == RedisState.DOWN;
    if (down) {
      LOG.warn(
          "Seawall starts without Redis, and keeps trying: {}. If Redis is running, check the host,"
              + " port, database and scheme (redis or rediss) in its URI.",
          Objects.requireNonNullElse(errorLog.last(), "no answer yet"));
    }
    loggedState = down ? RedisState.DOWN : RedisState.UP;
    return !down;
  }

  /**
   * Any write may have been cut short, so they are repeated as after a failover. Link thread only.
   */
  void restart() {
    coherence.onFailover(safeBefore);
    redis.restart();
    log.restart();
  }

  int liveNodes() {
    return heartbeat.nodes();
  }

  /** Whether Redis has failed to take a write that is still owed. A busy node is not that. */
  boolean hasStuckWrites() {
    return coherence.pendingInvalidations() > 0 || log.isAnnouncementStuck();
  }

  /** A write from before this time needs no repeating after a failover. */
  long safeBefore() {
    return safeBefore;
  }

  NodeStatus status(int waitingCallers, List<SourceStatus> sources, RedisHealth health) {
    return new NodeStatus(
        state(),
        errorLog.last(),
        log.isSubscribed(),
        Duration.ofMillis(Math.min(log.lag(), clock.uptime())),
        unsentWrites(),
        liveNodes(),
        waitingCallers,
        sources,
        healthCheck.failovers(),
        health.memoryUsed(),
        health.memoryLimit(),
        health.latency());
  }

  /** Gives the last writes a moment to reach Redis and the other nodes. */
  void close() {
    closing = true;
    if (unfinishedWrites() > 0 && !Futures.await(flushed, SHUTDOWN_MILLIS)) {
      LOG.warn(
          "Seawall is closing with {} writes that Redis does not have, so other nodes may serve old"
              + " values until they expire. Once Redis is back, clear these caches: {}",
          unfinishedWrites(),
          coherence.cachesWithUnsentWrites());
    }
    threads.stopTasks();
    redis.close();
  }

  private RedisState state() {
    long trusted = redis.servers().stream().filter(Server::isTrusted).count();
    if (trusted == 0) {
      return RedisState.DOWN;
    }
    return trusted == redis.primaries() ? RedisState.UP : RedisState.PARTLY_DOWN;
  }

  private int unsentWrites() {
    return coherence.pendingInvalidations() + log.unannounced();
  }

  /** Counts in the order of a write's stages, so that none is missed as it moves on. */
  private int unfinishedWrites() {
    return coherence.writesInProgress()
        + link.tombstones().unsentRepeats()
        + unsentWrites()
        + link.intents().unsentEnds();
  }

  private void maintain() {
    long uptime = clock.uptime();
    redis.maintain(uptime);
    healthCheck.maintain(uptime);
    log.maintain();
    link.intents().maintain(uptime);
    link.tombstones().maintain(uptime, closing);
    if (coherence.pendingInvalidations() > 0) {
      retries.runEvery(
          RETRY_MILLIS, uptime, () -> coherence.retryPendingInvalidations(threads.link));
    }
    RedisState state = state();
    if (sendsHeartbeats && heartbeat.isReachable()) {
      heartbeats.runEvery(
          NodeHeartbeat.INTERVAL_MILLIS,
          uptime,
          () -> heartbeat.send().thenRun(() -> onNodeCount.accept(liveNodes())));
    }
    long passedAt = Math.max(Lifetime.NEVER, healthCheck.allPassedAt());
    safeBefore = Math.max(safeBefore, passedAt - FailoverDetector.MEMORY_MILLIS);
    if (state == RedisState.UP && heartbeats.isIdle() && !link.intents().isSweeping()) {
      started.complete(null);
    }
    logChange(state);
    if (closing && unfinishedWrites() == 0) {
      flushed.complete(null);
    }
  }

  private void checkTimeouts() {
    long uptime = clock.uptime();
    redis.checkTimeouts(Math.min(uptime - lastTickAt, MAX_TICK_MILLIS));
    lastTickAt = uptime;
  }

  private void onError(RedisFailure failure) {
    errorLog.remember(failure);
    if (failure.refusesCredentials()) {
      started.complete(failure);
    } else if (++errors >= ERRORS_AT_START) {
      started.complete(null);
    }
  }

  private void logChange(RedisState state) {
    if (loggedState == null || state == loggedState || closing) {
      return;
    }
    loggedState = state;
    if (state == RedisState.UP) {
      LOG.info("Redis is in use again");
    } else {
      LOG.warn(
          "Redis is {}: {}. Reads go to local copies and the source.",
          state,
          Objects.requireNonNullElse(errorLog.last(), "no answer yet"));
    }
  }
}
