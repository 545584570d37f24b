package io.seawall.internal.source;

import io.seawall.LimitReason;
import io.seawall.internal.source.Permit.LoadOutcome;
import io.seawall.internal.time.NodeClock;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Counts the running loads of one source, and says whether there is room for another. Its caller
 * serialises the calls.
 *
 * <p>The user's limit is never exceeded. The adaptive one is, by a bounded number of loads, where
 * loads that hang would otherwise keep it full although the source answers.
 */
final class Capacity {
  /** How many threads hung loads may hold beyond the limit. */
  private static final int MAX_EXTRA_LOADS = 64;

  /** When no running load is younger than this, waiting for one to end may take long. */
  private static final long NO_PROGRESS_MILLIS = 100;

  private static final long EXTRA_PROBE_INTERVAL_MILLIS = 1_000;

  /** Faster loads show the noise of this machine, and no congestion worth a lower limit. */
  private static final long MIN_LATENCY_NANOS = 1_000_000;

  /** In the order of their start. */
  final Set<Permit> running = new LinkedHashSet<>();

  private final SourceLimits limits;
  private final AdaptiveLimit adaptive;
  private final int initial;
  private int nodes = 1;
  private int poolLimit;
  private int ceiling;
  private int abandoned;

  /** Hung loads that a later load has passed. They say nothing of the source's capacity. */
  private int overtaken;

  private long latestSuccessStartNanos;
  private long nextExtraProbeAt;

  Capacity(SourceLimits limits, int poolLimit, long nowNanos) {
    this.limits = limits;
    this.poolLimit = poolLimit;
    int known = Math.min(limits.concurrentLoads(), poolLimit);
    initial = known == SourceLimits.UNLIMITED ? AdaptiveLimit.DEFAULT_INITIAL : known;
    adaptive = new AdaptiveLimit(nowNanos, initial);
    divideAmong(1);
  }

  int limit() {
    return Math.min(ceiling, Math.max(limits.minConcurrentLoads(), adaptive.limit()));
  }

  LimitReason reason() {
    return adaptive.reason();
  }

  /** Whether the limit is at a ceiling, or fewer loads at once were seen to be faster. */
  boolean isKnown() {
    return adaptive.reason() == LimitReason.AT_CEILING || adaptive.hasSeenCongestion();
  }

  int abandoned() {
    return abandoned;
  }

  void divideAmong(int liveNodes) {
    nodes = liveNodes;
    ceiling = Math.min(limits.concurrentLoadsAmong(nodes), poolLimit);
    adaptive.setCeiling(ceiling);
  }

  boolean hasRoom(boolean background) {
    int limit = background ? Math.max(1, limit() / 2) : limit();
    return running.size() - overtaken < limit && running.size() < ceiling;
  }

  /** For a cache with nothing running, while the slow loads of others fill the limit. */
  boolean hasRoomForIdleCache(long now) {
    return mayExceedLimit()
        && running.stream().allMatch(load -> now - load.startedAt >= NO_PROGRESS_MILLIS);
  }

  boolean hasRoomForProbe(long now) {
    return mayExceedLimit() && now >= nextExtraProbeAt;
  }

  void start(Permit permit, long now, long nowNanos) {
    if (permit.probe && !hasRoom(false)) {
      nextExtraProbeAt = now + EXTRA_PROBE_INTERVAL_MILLIS;
    }
    permit.state = Permit.State.RUNNING;
    permit.startedAt = now;
    permit.startNanos = nowNanos;
    permit.cache().running++;
    running.add(permit);
    adaptive.onStart(running.size() - overtaken);
  }

  void record(Permit permit, LoadOutcome reported, long loaderNanos) {
    boolean known =
        reported == LoadOutcome.FAILURE && permit.cache().isKnownToFail(permit.request.key());
    LoadOutcome outcome = known ? LoadOutcome.IRRELEVANT : reported;
    if (outcome == LoadOutcome.SUCCESS) {
      latestSuccessStartNanos = Math.max(latestSuccessStartNanos, permit.startNanos);
    }
    adaptive.onEnd(permit.cache().cost, Math.max(MIN_LATENCY_NANOS, loaderNanos), outcome);
  }

  void release(Permit permit, long now) {
    if (!running.remove(permit)) {
      abandoned--;
      return;
    }
    permit.cache().onLoadEnd();
    if (overtaken > 0 && isOvertaken(permit, now)) {
      overtaken--;
    }
  }

  /**
   * Frees a timed-out load's place, for as many loads again as the limit. Beyond that they keep it.
   */
  void abandon(Permit permit, long now) {
    if (abandoned < Math.max(limit(), Math.min(initial, ceiling))) {
      release(permit, now);
      abandoned++;
    }
    permit.state = Permit.State.TIMED_OUT;
  }

  void tick(NodeClock clock, int queued, int newPoolLimit) {
    if (newPoolLimit != poolLimit) {
      poolLimit = newPoolLimit;
      divideAmong(nodes);
    }
    long now = clock.now();
    long hangMillis = TimeUnit.NANOSECONDS.toMillis(adaptive.hangNanos());
    int passed = 0;
    int hung = 0;
    for (Permit load : running) {
      load.cache().onRunning(load.startedAt, now);
      if (passed < MAX_EXTRA_LOADS && isOvertaken(load, now)) {
        passed++;
      } else if (now - load.startedAt > hangMillis) {
        hung++;
      }
    }
    overtaken = passed;
    adaptive.tick(clock.nanos(), clock.toRedis(now), running.size() - overtaken, queued, hung);
  }

  private boolean isOvertaken(Permit load, long now) {
    return load.startNanos < latestSuccessStartNanos
        && now - load.startedAt >= load.cache().hangMillis();
  }

  private boolean mayExceedLimit() {
    return running.size() < Math.min(ceiling, limit() + MAX_EXTRA_LOADS);
  }
}
