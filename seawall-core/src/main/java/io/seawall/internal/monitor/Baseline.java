package io.seawall.internal.monitor;

/** The usual level of a rate, to tell a surge from it. */
final class Baseline {
  /** Less than this a second is no surge, however quiet it was before. */
  private static final double LEAST_SURGE = 20;

  private static final double MEMORY_SECONDS = 300;

  /** A surge is slow to become the usual, or its alert would end while it still goes on. */
  private static final double MEMORY_IN_SURGE_SECONDS = 3_600;

  private double usual;

  double usual() {
    return usual;
  }

  void startAt(double rate) {
    usual = rate;
  }

  /** Takes in a window's rate, and tells whether that is a surge. */
  boolean surges(double rate, double factor, double seconds) {
    boolean surge = rate >= LEAST_SURGE && rate >= factor * usual;
    double memory = surge ? MEMORY_IN_SURGE_SECONDS : MEMORY_SECONDS;
    usual += (rate - usual) * -Math.expm1(-seconds / memory);
    return surge;
  }
}
