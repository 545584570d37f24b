package io.seawall.soak;

import io.seawall.GuardedCache;
import java.util.Map;
import java.util.Random;

/**
 * Keeps the filter at work. A filter lets 20 rejections a second through, so without a flood of
 * absent keys it would hide no row even if it were wrong.
 */
final class Flood {
  private static final int KEYS_PER_STEP = 20;
  private static final long PAUSE = 20 * Time.MILLI;

  /** With three nodes, a rebuild about every seven seconds. */
  private static final int STEPS_PER_REBUILD = 1_000;

  private final GuardedCache<Integer, Database.Row> cache;
  private final Random random;

  Flood(Node node, Random random) {
    this.random = random;
    cache = node.cache(Subject.FILTERED);
  }

  void step() {
    var keys = random.ints(KEYS_PER_STEP, Database.ROWS, Integer.MAX_VALUE).boxed().toList();
    Map<Integer, Database.Row> found = cache.getAll(keys);
    if (!found.isEmpty()) {
      throw new IllegalStateException("keys that never had a row returned " + found);
    }
    if (random.nextInt(STEPS_PER_REBUILD) == 0) {
      // Deleted rows leave the filter here, so their next insert has to be announced.
      cache.rebuildFilter();
    }
    Time.sleep(PAUSE);
  }
}
