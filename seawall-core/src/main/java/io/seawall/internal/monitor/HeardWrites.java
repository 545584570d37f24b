package io.seawall.internal.monitor;

import io.seawall.internal.coherence.Coherence;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.time.NodeClock;
import java.util.concurrent.atomic.LongAdder;

/** Counts what one cache's statistics leave out: other nodes' writes, and every node's clears. */
final class HeardWrites {
  final LongAdder ofOthers = new LongAdder();
  final LongAdder clears = new LongAdder();
  volatile long clearedAt = Lifetime.NEVER;

  HeardWrites(Coherence<?> coherence, NodeClock clock) {
    coherence.addPeerListener(
        invalidation -> ofOthers.add(invalidation == Invalidation.All.LOG_GAP ? 0 : 1));
    coherence.addListener(
        invalidation -> {
          if (invalidation == Invalidation.All.CLEARED) {
            clearedAt = clock.now();
            clears.increment();
          }
        });
  }
}
