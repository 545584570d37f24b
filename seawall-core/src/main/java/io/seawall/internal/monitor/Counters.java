package io.seawall.internal.monitor;

import io.seawall.CacheStats;
import io.seawall.internal.concurrent.ThreadCellCounter;
import java.util.concurrent.atomic.LongAdder;

/** One cache's running totals. {@link CacheStats} says what each means. */
public final class Counters {
  public final ThreadCellCounter localHits = new ThreadCellCounter();
  public final ThreadCellCounter redisHits = new ThreadCellCounter();
  public final LongAdder misses = new LongAdder();
  public final LongAdder invalidKeys = new LongAdder();
  public final LongAdder loads = new LongAdder();
  public final LongAdder loadedKeys = new LongAdder();
  public final LongAdder absentKeys = new LongAdder();
  public final LongAdder loadNanos = new LongAdder();
  public final LongAdder loadFailures = new LongAdder();
  public final LongAdder loadTimeouts = new LongAdder();
  public final LongAdder loadsRejected = new LongAdder();
  public final LongAdder refreshes = new LongAdder();
  public final LongAdder waits = new LongAdder();
  public final LongAdder leaseWaits = new LongAdder();
  public final LongAdder staleAnswers = new LongAdder();
  public final LongAdder fallbackAnswers = new LongAdder();
  public final LongAdder unreadableEntries = new LongAdder();
  public final LongAdder unstorableValues = new LongAdder();
  public final LongAdder writes = new LongAdder();

  public CacheStats snapshot(int localEntries, int flights, long absentMarkers, long evictions) {
    return new CacheStats(
        localHits.sum(),
        redisHits.sum(),
        misses.sum(),
        invalidKeys.sum(),
        loads.sum(),
        loadedKeys.sum(),
        absentKeys.sum(),
        loadNanos.sum(),
        loadFailures.sum(),
        loadTimeouts.sum(),
        loadsRejected.sum(),
        refreshes.sum(),
        waits.sum(),
        leaseWaits.sum(),
        staleAnswers.sum(),
        fallbackAnswers.sum(),
        unreadableEntries.sum(),
        unstorableValues.sum(),
        writes.sum(),
        localEntries,
        flights,
        absentMarkers,
        evictions);
  }
}
