package io.seawall.benchmarks.sliced;

/** What the threads of a cell do, over and over. It throws at a wrong answer. */
interface Job {
  /**
   * Makes one step.
   *
   * @param step a number that no other step of this job has
   * @return how many operations that was, or 0 if none is left for this slice
   */
  int perform(long step);

  /** Runs before each slice, untimed. */
  default void reset() {}
}
