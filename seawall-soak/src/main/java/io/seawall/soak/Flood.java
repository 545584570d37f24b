package io.seawall.soak;

import io.seawall.GuardedCache;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Keeps the filter at work. A filter lets 20 rejections a second through, so without a flood of
 * absent keys it would hide no row even if it were wrong.
 */
final class Flood {
  private static final int KEYS_PER_STEP = 10;
  private static final long PAUSE = 20 * Time.MILLI;

  private static final long LONGEST_BETWEEN_REBUILDS = 20 * Time.SECOND;

  /** A filter that is never rebuilt would pass every other check by saying "maybe". */
  private static final long PATIENCE_SECONDS = 90;

  private final GuardedCache<Integer, Database.Row> cache;
  private final Random random;
  private CompletableFuture<Void> rebuild = CompletableFuture.completedFuture(null);
  private long rebuildAt = Time.now();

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
    // At once, because the checker excuses a failure by its time.
    if (rebuild.isCompletedExceptionally()) {
      CompletableFuture<Void> failed = rebuild;
      rebuild = CompletableFuture.completedFuture(null);
      failed.join();
    }
    if (Time.now() >= rebuildAt && rebuild.isDone() && !rebuild.isCompletedExceptionally()) {
      rebuildAt = Time.now() + random.nextLong(LONGEST_BETWEEN_REBUILDS);
      // Deleted rows leave the filter here, so their next insert has to be announced.
      rebuild = cache.rebuildFilter().copy().orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS);
    }
    Time.sleep(PAUSE);
  }
}
