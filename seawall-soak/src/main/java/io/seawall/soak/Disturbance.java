package io.seawall.soak;

/**
 * A fault that has happened.
 *
 * @param node the one node that it concerned, or {@link #ALL}
 * @param losesFrom Redis may have lost writes that it acknowledged from then on, or {@link
 *     Time#NEVER}. Losing everything does not count, because that brings no old value back.
 */
record Disturbance(String name, int node, long start, long end, long losesFrom) {
  static final int ALL = -1;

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
