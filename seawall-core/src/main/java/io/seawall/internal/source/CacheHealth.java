package io.seawall.internal.source;

import io.seawall.internal.time.NodeClock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * How the source treats the loads of one cache. Each cache has its own, so one that fails does not
 * stop the others. It changes only under its guard's lock.
 *
 * <p>A load <em>hangs</em> once it is far slower than the cache's recent ones. It may still be a
 * slow success, so callers are refused in steps: first those who have a stale value, then those in
 * a queue that no longer moves, and all of them only when the circuit breaker opens.
 */
public final class CacheHealth {
  private static final Logger LOG = LoggerFactory.getLogger(CacheHealth.class);

  private static final long MIN_HANG_MILLIS = 2_000;

  /** A load of up to 3 seconds is never a reason to reject a caller. */
  private static final long MIN_STALL_MILLIS = 3_500;

  private static final long PROBE_INTERVAL_MILLIS = 1_000;

  /** From the best to the worst. */
  private enum State {
    HEALTHY,
    /** The loads of several keys hang, and none has succeeded for as long. */
    HANGING,

    BREAKER_OPEN
  }

  final CacheCost cost = new CacheCost();
  int running;

  /** The number of the guard's last grant to this cache. */
  long lastGrant;

  private final String cache;
  private final long slowLoadMillis;
  private final CircuitBreaker breaker = new CircuitBreaker();
  private State state = State.HEALTHY;
  private long nextProbeAt;
  private long awaitProbeUntil = -NodeClock.FOREVER;
  private long lastFailureAt;
  private long lastSuccessAt = -NodeClock.FOREVER;

  /** The slowest recent success. It fades with each faster one. */
  private double slowestMillis;

  private volatile long hangMillis;
  private volatile long longestLoad;
  private long longestLoadSeenAt;

  CacheHealth(String cache, long slowLoadMillis) {
    this.cache = cache;
    this.slowLoadMillis = slowLoadMillis;
    hangMillis = Math.min(MIN_STALL_MILLIS, slowLoadMillis);
  }

  /** A load of this age hangs. */
  public long hangMillis() {
    return hangMillis;
  }

  /**
   * A wait that has made no progress for this long may be cut short, to save the caller's thread.
   */
  public long stallMillis() {
    return Math.max(MIN_STALL_MILLIS, hangMillis);
  }

  /** For how many milliseconds the oldest running load had run at the last tick, or zero. */
  public long longestLoad() {
    return longestLoad;
  }

  /** Takes each running load at each tick, the oldest first. */
  void onRunning(long since, long now) {
    if (longestLoadSeenAt != now) {
      longestLoadSeenAt = now;
      longestLoad = now - since;
    }
  }

  void onLoadEnd() {
    if (--running == 0) {
      longestLoad = 0;
    }
  }

  boolean isFailing() {
    return state != State.HEALTHY;
  }

  /** Whether one more failure of this key says nothing new about the source. */
  boolean isKnownToFail(long key) {
    return isFailing() || breaker.hasCounted(key);
  }

  boolean isProbeDue(long now) {
    return isFailing() && now >= nextProbeAt;
  }

  /** After an idle time the last failure says little, so callers wait for what the probe finds. */
  void onProbe(long now) {
    nextProbeAt = now + PROBE_INTERVAL_MILLIS;
    if (running == 0 && now - lastFailureAt > MIN_STALL_MILLIS) {
      awaitProbeUntil = now + stallMillis();
    }
  }

  /** The probe showed nothing about the source, so the next load is one too. */
  void onInconclusiveProbe(long now) {
    nextProbeAt = now;
  }

  /** Whether a load that is no probe must not start. */
  boolean holdsBack(boolean hasStaleValue) {
    return state == State.BREAKER_OPEN || (state == State.HANGING && hasStaleValue);
  }

  /** Whether such a load is refused, and does not wait. */
  boolean refuses(boolean hasStaleValue, boolean queueIsStalled, long now) {
    return isFailing()
        && (hasStaleValue
            || queueIsStalled
            || (state == State.BREAKER_OPEN && now >= awaitProbeUntil));
  }

  void onSuccess(long millis, long now) {
    lastSuccessAt = now;
    slowestMillis = Math.max((double) millis, 0.9 * slowestMillis);
    long threshold =
        Math.min(slowLoadMillis, Math.max(MIN_HANG_MILLIS, (long) (2 * slowestMillis)));
    if (threshold != hangMillis) {
      hangMillis = threshold;
    }
  }

  void record(CircuitBreaker.Sample sample, long key, long startNanos, NodeClock clock) {
    breaker.record(sample, key, startNanos, clock);
    if (sample != CircuitBreaker.Sample.SUCCESS) {
      lastFailureAt = clock.now();
      awaitProbeUntil = -NodeClock.FOREVER;
    }
    if (breaker.isOpen()) {
      change(State.BREAKER_OPEN, clock.now());
    } else if (isFailing() && sample == CircuitBreaker.Sample.SUCCESS) {
      change(State.HEALTHY, clock.now());
    }
  }

  /**
   * Takes the loads that hang now.
   *
   * @param since when the oldest of them began
   */
  void onHungLoads(int keys, long since, long now) {
    if (state == State.BREAKER_OPEN) {
      return;
    }
    long silence = keys < 2 ? 0 : now - Math.max(since, lastSuccessAt);
    change(silence >= hangMillis ? State.HANGING : State.HEALTHY, now);
  }

  private void change(State next, long now) {
    if (state == State.HEALTHY && next != State.HEALTHY) {
      onProbe(now);
      LOG.warn(
          "The loads of cache '{}' {}, so it serves stale values and probes its source",
          cache,
          next == State.BREAKER_OPEN ? "fail or are slow" : "hang");
    } else if (state != State.HEALTHY && next == State.HEALTHY) {
      LOG.info("The source answers cache '{}' again", cache);
    }
    state = next;
  }
}
