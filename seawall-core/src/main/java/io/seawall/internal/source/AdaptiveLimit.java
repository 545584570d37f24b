package io.seawall.internal.source;

import io.seawall.LimitReason;
import io.seawall.internal.source.Permit.LoadOutcome;

/**
 * Finds how many loads one node should run at once on one source.
 *
 * <p>Below a source's capacity, more concurrency leaves latency as it is, and so adds throughput
 * (Little's law). Beyond it, more concurrency adds only latency. The limit looks for the point
 * between the two. It works in rounds, each long enough to measure latency ({@link LatencyWindow}),
 * and compares each with a baseline, the latency without congestion ({@link LimitController}):
 *
 * <ul>
 *   <li><b>Grow</b> while latency is near the baseline, loads complete, and callers queue. Until
 *       the first sign of congestion the limit doubles, as in TCP's slow start.
 *   <li><b>Shrink</b> when latency is well above the baseline, in proportion. If latency does not
 *       follow the limit down, the source has only become slower, and the cut is undone.
 *   <li><b>Back off</b> when most loads fail or hang: to half, and to no more than the initial
 *       limit.
 *   <li><b>Probe</b> every few seconds while the limit is in full use: halve it until latency stops
 *       falling, and take that as the baseline. A baseline that was learnt under congestion would
 *       otherwise stay too high, and the limit would drift upwards.
 * </ul>
 *
 * <p>A node that probes alone learns little, since most of the congestion comes from the other
 * nodes. So probes begin at multiples of a period on a clock that the nodes share, and the whole
 * fleet steps back together without exchanging a message.
 *
 * <p>This class decides when a round ends. It has no thread, lock or clock: its caller serialises
 * the calls and passes the time.
 */
final class AdaptiveLimit {

  static final int DEFAULT_INITIAL = 16;

  private static final long SECOND = 1_000_000_000L;

  private static final long SHORTEST_ROUND = SECOND / 10;

  /** After this long, a round ends with an imprecise result, if it has its fewest loads. */
  private static final long LONG_ROUND = SECOND;

  private static final int FEWEST_LOADS = 5;

  /** A round ends early once it has this many loads, and knows their latency to within 5%. */
  private static final int ENOUGH_LOADS = 20;

  private static final double PRECISION = 0.05;
  private static final long UNUSED_PERIOD = 10 * SECOND;

  /** Periods are powers of two, so nodes that choose different ones still meet. */
  private static final long SHORTEST_PROBE_PERIOD_MILLIS = 8_192;

  private final LatencyWindow window = new LatencyWindow();
  private final LimitController controller;

  private long roundStart;
  private int roundPeak;
  private boolean anyStartedInRound;

  /** The most loads that ran or queued at once in this round, or zero if none had to queue. */
  private int roundDemand;

  /** Loads still to end that began before a large change, and so say little about its effect. */
  private int toSkip;

  private boolean succeededSinceTick;
  private long lastSuccessAt;
  private long slowestOfRound;
  private long slowestOfLastRound;

  private long probePeriodMillis = SHORTEST_PROBE_PERIOD_MILLIS;
  private long lastSharedMillis;
  private long periodStart;
  private int periodPeak;

  /** {@code now} is in nanoseconds of a monotonic clock, here and in {@link #tick}. */
  AdaptiveLimit(long now, int initial) {
    controller = new LimitController(initial);
    roundStart = now;
    periodStart = now;
  }

  /** How many loads may run at once: at least one, and at most the ceiling. */
  int limit() {
    return controller.limit();
  }

  LimitReason reason() {
    return controller.reason();
  }

  /** Whether a lower limit has lowered latency, since the limit was last out of use. */
  boolean hasSeenCongestion() {
    return controller.hasSeenCongestion();
  }

  /** Takes the user's limit or this node's share of it, or {@link SourceLimits#UNLIMITED}. */
  void setCeiling(int loads) {
    if (loads < 1) {
      throw new IllegalArgumentException("The ceiling must be at least 1, but is " + loads);
    }
    controller.setCeiling(
        loads == SourceLimits.UNLIMITED ? LimitController.DEFAULT_CEILING : loads);
  }

  /** A load that has run for longer than this counts as hung. */
  long hangNanos() {
    return Math.max(LimitController.MAX_WAIT, 2 * Math.max(slowestOfRound, slowestOfLastRound));
  }

  /** A load has started, and {@code running} includes it. */
  void onStart(int running) {
    anyStartedInRound = true;
    notePeak(running);
  }

  private void notePeak(int running) {
    roundPeak = Math.max(roundPeak, running);
    periodPeak = Math.max(periodPeak, running);
  }

  /** A load has ended or timed out, {@code nanos} after it started. */
  void onEnd(CacheCost cache, long nanos, LoadOutcome outcome) {
    if (outcome == LoadOutcome.SUCCESS) {
      succeededSinceTick = true;
      slowestOfRound = Math.max(slowestOfRound, nanos);
    }
    if (toSkip > 0) {
      toSkip--;
    } else if (outcome == LoadOutcome.SUCCESS) {
      window.addSuccess(cache, nanos);
    } else if (outcome == LoadOutcome.FAILURE) {
      window.addFailure();
    }
  }

  /**
   * Makes any change of the limit that is due.
   *
   * @param sharedMillis the time on a clock that the nodes share. It may jump.
   * @param hung how many of the running loads have run for longer than {@link #hangNanos}
   */
  void tick(long now, long sharedMillis, int running, int queued, int hung) {
    observe(now, running, queued);
    double before = controller.exactLimit();
    boolean hanging = 2 * hung >= limit();
    boolean probeIsDue = sharedMillis / probePeriodMillis != lastSharedMillis / probePeriodMillis;
    lastSharedMillis = sharedMillis;
    if (probeIsDue && running >= limit() && controller.wantsProbe()) {
      controller.startProbe();
      startRound(now);
    } else if (isRoundComplete(now - roundStart)) {
      endRound(now, hanging);
      startRound(now);
    } else if (hanging && now - roundStart >= hangNanos()) {
      controller.onFailing(roundPeak);
      startRound(now);
    }
    double after = controller.exactLimit();
    if (after < before || after >= LimitController.LARGE_GROWTH * before) {
      toSkip = running;
    }
    if (now - periodStart >= UNUSED_PERIOD) {
      controller.onPeriod(periodPeak);
      periodStart = now;
      periodPeak = 0;
    }
  }

  private void observe(long now, int running, int queued) {
    if (succeededSinceTick) {
      succeededSinceTick = false;
      lastSuccessAt = now;
    }
    if (running >= limit() && queued > 0) {
      if (roundDemand == 0 && now - roundStart > SHORTEST_ROUND) {
        // A burst after a quiet time must be judged by its own loads.
        startRound(now);
      }
      roundDemand = Math.max(roundDemand, running + queued);
    }
    notePeak(running);
  }

  private boolean isRoundComplete(long age) {
    int loads = window.count();
    if (age < SHORTEST_ROUND || loads < Math.max(FEWEST_LOADS, Math.min(roundPeak, limit()) / 2)) {
      return false;
    }
    return age >= LONG_ROUND
        || (loads >= ENOUGH_LOADS
            && (window.mostlyFailed() || window.level().error() <= PRECISION));
  }

  private void endRound(long now, boolean hanging) {
    slowestOfLastRound = slowestOfRound;
    slowestOfRound = 0;
    if (window.mostlyFailed()) {
      controller.onFailing(roundPeak);
      return;
    }
    if (!anyStartedInRound) {
      // The end of a burst: its slowest loads come last, which is no sign of congestion.
      return;
    }
    double meanNanos = window.meanNanos();
    // The round's loads may all be from before the source stopped answering.
    boolean stalled = now - lastSuccessAt > meanNanos;
    controller.onRound(
        new LimitController.Round(
            window.level(), meanNanos, roundPeak, stalled ? 0 : roundDemand, hanging));
    // A probe takes two or three latencies, which must stay a small part of the period.
    probePeriodMillis =
        Long.highestOneBit(Math.max(SHORTEST_PROBE_PERIOD_MILLIS, (long) (8 * meanNanos / 1e6)));
  }

  private void startRound(long now) {
    window.reset();
    roundStart = now;
    roundPeak = 0;
    anyStartedInRound = false;
    roundDemand = 0;
  }
}
