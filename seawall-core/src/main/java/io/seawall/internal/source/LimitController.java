package io.seawall.internal.source;

import io.seawall.LimitReason;
import io.seawall.internal.source.LatencyWindow.Level;

/**
 * Turns each round of an {@link AdaptiveLimit} into the next limit. Latencies are logarithms here,
 * so a difference stands for a ratio.
 */
final class LimitController {
  /**
   * What a round measured.
   *
   * @param peak the most loads that ran at once
   * @param demand the most that ran or queued, or zero if there is no call for a higher limit
   * @param hanging whether hung loads hold half of the limit
   */
  record Round(Level level, double meanNanos, int peak, int demand, boolean hanging) {}

  /**
   * For a source without a limit of the user's. It allows 100,000 loads a second of 10 ms each, and
   * is still a number of threads and sockets that an ordinary JVM can hold.
   */
  static final int DEFAULT_CEILING = 1_000;

  /** How long a caller waits for a permit by default, in nanoseconds. */
  static final long MAX_WAIT = 5_000_000_000L;

  /** Fewer loads than this, well within the limit, are not the cause of a source's congestion. */
  private static final int BUSY = 16;

  private static final double LARGEST_STEP = 16;

  static final double LARGE_GROWTH = 1.5;

  /** The rise above the baseline that counts as congestion. */
  private static final double TOLERANCE = Math.log(1.2);

  /** A probe goes on after a fall that is clearly more than the tolerated rise. */
  private static final double CLEAR_FALL = Math.log(1.35);

  private static final double DOUBLING = Math.log(2);
  private static final int MOST_CUTS_WITHOUT_EFFECT = 3;

  /** Steps begin small after congestion, and widen with each round that shows none. */
  private static final double SMALL_STEP = 0.07;

  private static final double LARGE_STEP = 2;
  private static final double STEP_GROWTH = 1.3;

  /** Leaves growth bounded only by {@link #largestFactor}. */
  private static final double SLOW_START = Double.MAX_VALUE;

  private final int initial;
  private int ceiling = DEFAULT_CEILING;

  /** Has a fraction, so that a limit of 1 or 2 can grow in small steps too. */
  private double limit;

  private LimitReason reason = LimitReason.INITIAL;
  private double step = SLOW_START;
  private double baseline = Double.NaN;
  private double lastLevel = Double.NaN;
  private boolean probing;
  private boolean wantsProbe;
  private boolean seenCongestion;

  /** Cuts in a row that have not lowered latency from {@link #levelBeforeCuts}. */
  private int cuts;

  private double levelBeforeCuts;

  /** The limit to return to when a probe ends, or when cuts have had no effect. */
  private double resumeAt;

  LimitController(int initial) {
    this.initial = initial;
    limit = initial;
  }

  int limit() {
    return (int) limit;
  }

  double exactLimit() {
    return limit;
  }

  LimitReason reason() {
    return limit >= ceiling ? LimitReason.AT_CEILING : reason;
  }

  boolean hasSeenCongestion() {
    return seenCongestion;
  }

  void setCeiling(int loads) {
    ceiling = loads;
    // Nodes learn their ceiling, and how many they are, before there is anything to go by.
    set(reason == LimitReason.INITIAL ? initial : limit);
  }

  /** False while the limit grows fast, since a probe would hold up a burst on a healthy source. */
  boolean wantsProbe() {
    return wantsProbe && !probing;
  }

  void onRound(Round round) {
    Level level = round.level();
    double fall = lastLevel - level.value();
    lastLevel = level.value();
    wantsProbe = round.peak() >= limit();
    if (probing) {
      continueProbe(level, fall);
      return;
    }
    boolean busy = isBusy(round.peak());
    learnBaseline(level, busy);
    double excess = level.value() - 2 * level.error() - baseline;
    if (excess <= TOLERANCE || !busy) {
      cuts = 0;
      grow(round, excess, largestFactor(round, fall));
    } else if (step == SLOW_START) {
      // The first baseline may have been measured under congestion.
      step = LARGE_STEP;
      startProbe();
    } else {
      shrink(round, excess);
    }
  }

  private boolean isBusy(int peak) {
    return peak >= Math.min(limit(), BUSY);
  }

  /** The baseline falls at once, but by itself it rises only while this node loads little. */
  private void learnBaseline(Level level, boolean busy) {
    double atMost = level.value() + Math.min(2 * level.error(), DOUBLING);
    if (Double.isNaN(baseline) || atMost < baseline) {
      baseline = atMost;
    } else if (!busy) {
      baseline += (level.value() - baseline) / 8;
    }
  }

  /**
   * A step is in proportion to the root of a small limit, and a cut to the limit itself. So the
   * node with the smaller share gains on the others, as with TCP's additive increase.
   */
  private void grow(Round round, double excess, double largestFactor) {
    if (round.hanging()) {
      reason = LimitReason.LOADS_FAIL_OR_HANG;
    } else if (round.demand() > limit) {
      if (step != SLOW_START) {
        step = excess > TOLERANCE / 2 ? SMALL_STEP : Math.min(step * STEP_GROWTH, LARGEST_STEP);
      }
      double before = limit;
      double stepped = limit + step * Math.max(Math.sqrt(limit), limit / 4);
      set(Math.min(Math.min(stepped, round.demand()), limit * largestFactor));
      wantsProbe = limit < LARGE_GROWTH * before;
      reason = LimitReason.GROWING;
    }
  }

  /**
   * Two, unless loads are so slow that only one or two rounds end before a caller gives up. Those
   * must then bring the growth of four doublings. Latency that is rising rules this out: the loads
   * may be slow because the source is congested.
   */
  private static double largestFactor(Round round, double fall) {
    double nanos = round.meanNanos();
    double rounds = Math.max(1, Math.floor(0.8 * MAX_WAIT / nanos));
    boolean rising = fall < -CLEAR_FALL;
    return rounds > 2 || nanos > MAX_WAIT || rising ? 2 : Math.pow(16, 1 / rounds);
  }

  private void shrink(Round round, double excess) {
    double level = round.level().value();
    if (cuts == 0 || level < levelBeforeCuts - TOLERANCE) {
      seenCongestion |= cuts > 0;
      cuts = 0;
      resumeAt = limit;
      levelBeforeCuts = level;
    }
    boolean halvedInVain = limit <= 0.55 * resumeAt && level > levelBeforeCuts - TOLERANCE / 2;
    if (halvedInVain || ++cuts > MOST_CUTS_WITHOUT_EFFECT) {
      baseline = level;
      step = halvedInVain ? LARGE_STEP : SMALL_STEP;
      resume();
    } else {
      set(Math.min(limit, round.peak() + 1) * Math.max(0.5, Math.exp(TOLERANCE / 2 - excess)));
      step = SMALL_STEP;
      reason = LimitReason.LATENCY_ROSE;
    }
  }

  void startProbe() {
    probing = true;
    resumeAt = limit;
    set(limit / 2);
    reason = LimitReason.PROBING;
  }

  private void continueProbe(Level level, double fall) {
    baseline = level.value() + level.error();
    if (fall > CLEAR_FALL + level.error()) {
      seenCongestion = true;
      // Latency that fell by a factor shows that the limit was too high by that factor.
      resumeAt = Math.max(limit, resumeAt / Math.exp(fall));
      set(limit / (fall > DOUBLING ? 4 : 2));
      step = SMALL_STEP;
    } else {
      resume();
    }
  }

  private void resume() {
    set(resumeAt);
    probing = false;
    cuts = 0;
    reason = step == SMALL_STEP ? LimitReason.LATENCY_ROSE : LimitReason.GROWING;
  }

  /** Most loads fail or hang. Whatever growth there was has lost its grounds. */
  void onFailing(int peak) {
    if (!isBusy(peak)) {
      return;
    }
    set(Math.min(limit / 2, initial));
    probing = false;
    wantsProbe = false;
    cuts = 0;
    // Loads that fail even one at a time are an outage, which says nothing about capacity.
    step = limit() == 1 ? SLOW_START : SMALL_STEP;
    reason = LimitReason.LOADS_FAIL_OR_HANG;
  }

  /**
   * Gives up what a period did not use, so that a later hang cannot take that many threads. Slow
   * start brings it back when it is needed.
   */
  void onPeriod(int peak) {
    if (peak >= limit()) {
      return;
    }
    if (probing || cuts > 0) {
      // The loads stopped before they could show the cut's effect.
      resume();
    }
    step = SLOW_START;
    wantsProbe = false;
    seenCongestion = false;
    double needed = Math.max(initial, 2 * peak);
    if (limit > needed) {
      set(Math.max(needed, limit / 2));
      reason = LimitReason.UNUSED;
    } else if (limit < initial && 2 * peak <= limit) {
      // What lowered it is long over, and the next burst should not start from there.
      set(initial);
      reason = LimitReason.INITIAL;
    }
  }

  private void set(double loads) {
    limit = Math.max(1, Math.min(loads, ceiling));
  }
}
