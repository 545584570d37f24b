package io.seawall.internal.engine;

import io.seawall.internal.model.Lifetime;
import io.seawall.internal.remote.Witness;
import java.util.HashMap;
import java.util.Map;

/**
 * The latest writes of other nodes, as the log told of them. A failover can undo those, and their
 * writer needs a moment to repeat them, or is gone:
 *
 * <pre>
 * writer   invalidates version 1 ...................................... repeats that
 * reader        loads version 2 ......... would read version 1 again
 * Redis                  promotes a replica that has version 1
 * </pre>
 *
 * <p>A write goes by its key's fingerprint, and a clear by its cache's id. Only {@link
 * #doubtsBefore} may be called outside the link thread.
 */
final class Hearsay {
  /** A failover loses the newest writes, so the oldest make room. */
  private static final int LIMIT = 16_384;

  private final long[] names = new long[LIMIT];
  private final long[] times = new long[LIMIT];
  private long heard;
  private volatile Map<Long, Long> doubted = Map.of();

  /** The write was made at this time, or before. */
  void note(long name, long time) {
    int place = (int) (heard++ % LIMIT);
    names[place] = name;
    times[place] = time;
  }

  /** Another process holds the data now, and may lack any of the recent writes. */
  void doubtRecentWrites(long now) {
    Map<Long, Long> recent = new HashMap<>();
    for (int place = 0; place < Math.min(heard, LIMIT); place++) {
      if (times[place] > now - Witness.MEMORY_MILLIS) {
        recent.merge(names[place], times[place], Math::max);
      }
    }
    doubted = recent;
  }

  /** An entry that was stored before this time may be one that a write had replaced. */
  long doubtsBefore(long cacheId, long fingerprint) {
    Map<Long, Long> current = doubted;
    return current.isEmpty()
        ? Lifetime.SETTLED
        : Math.max(
            current.getOrDefault(cacheId, Lifetime.SETTLED),
            current.getOrDefault(fingerprint, Lifetime.SETTLED));
  }
}
