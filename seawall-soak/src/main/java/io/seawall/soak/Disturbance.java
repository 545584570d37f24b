package io.seawall.soak;

/**
 * A fault that has happened.
 *
 * @param node the one node that it concerned, or {@link #ALL}
 * @param losesFrom Redis may have lost writes that it acknowledged from then on, or {@link
 *     Time#NEVER}. Losing everything does not count, because that brings no old value back.
 */
record Disturbance(String name, Kind kind, int node, long start, long end, long losesFrom) {
  static final int ALL = -1;

  /** What was broken. */
  enum Kind {
    /** A server, or the link to it. */
    REDIS,
    /** A node was killed or frozen, which excuses nothing. */
    PROCESS,
    /** A node's heap was full, so that any call there may have failed. */
    HEAP
  }

  /**
   * A node may not have noticed a fault until it next checks Redis, which it does twice a second.
   */
  private static final long AFTERMATH = Time.SECOND;

  long noticedBy() {
    return end + AFTERMATH;
  }

  boolean concerns(int other) {
    return node == ALL || node == other;
  }

  boolean losesWrites() {
    return losesFrom != Time.NEVER;
  }
}
