package io.seawall.internal.monitor;

/** The moving average of a rate, against which a surge is detected. */
final class Baseline {
  /** Less than this a second is no surge, however quiet it was before. */
  private static final double MIN_SURGE_RATE = 20;

  private static final double DECAY_SECONDS = 300;

  /** The average follows a surge slowly, or its alert would end while it still goes on. */
  private static final double DECAY_IN_SURGE_SECONDS = 3_600;

  private double average;

  double average() {
    return average;
  }

  void startAt(double rate) {
    average = rate;
  }

  /** Adds a window's rate, and tells whether that is a surge. */
  boolean surges(double rate, double factor, double seconds) {
    boolean surge = rate >= MIN_SURGE_RATE && rate >= factor * average;
    double decay = surge ? DECAY_IN_SURGE_SECONDS : DECAY_SECONDS;
    average += (rate - average) * -Math.expm1(-seconds / decay);
    return surge;
  }
}
