package io.seawall.internal.coherence;

import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.entry.Lifetime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The latest writes of other nodes, from the change log. A failover can undo those, and their
 * writer needs a moment to repeat them, or has stopped:
 *
 * <pre>
 * writer   invalidates version 1 ...................................... repeats that
 * reader        loads version 2 ......... would read version 1 again
 * Redis                  promotes a replica that has version 1
 * </pre>
 */
final class PeerWrites {
  /** A failover loses the newest writes, so the oldest are dropped. */
  private static final int LIMIT = 16_384;

  /** A write that was made at this time, or before. */
  private record PeerWrite(InvalidationTarget cache, Invalidation invalidation, long time) {
    /** The key's fingerprint, or the cache's id for a clear. */
    long subject() {
      return invalidation instanceof Invalidation.Key key ? key.fingerprint() : cache.id();
    }
  }

  /** When each write was received, which is a little after it was made. */
  final WriteTimes times = new WriteTimes();

  private final Deque<PeerWrite> recent = new ArrayDeque<>();
  private volatile Map<Long, Long> possiblyLost = Map.of();

  synchronized void record(InvalidationTarget cache, Invalidation invalidation, long time) {
    if (recent.size() == LIMIT) {
      recent.removeFirst();
    }
    recent.addLast(new PeerWrite(cache, invalidation, time));
  }

  /**
   * Any write since this time may be lost. Values that an earlier failover brought back may still
   * be there, so its writes stay listed.
   */
  void onFailover(long safeBefore) {
    List<PeerWrite> lost = since(safeBefore);
    Map<Long, Long> all = new HashMap<>(possiblyLost);
    lost.forEach(write -> all.merge(write.subject(), write.time(), Math::max));
    possiblyLost =
        all.entrySet().stream()
            .sorted(Map.Entry.<Long, Long>comparingByValue().reversed())
            .limit(LIMIT)
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    // Behind a proxy this node may have copied an old value before it noticed the failover.
    lost.forEach(write -> write.cache().invalidateLocally(write.invalidation()));
  }

  private synchronized List<PeerWrite> since(long time) {
    return recent.stream().filter(write -> write.time() >= time).toList();
  }

  /** An entry that was stored before this time may be one that a write had replaced. */
  long invalidBefore(long cacheId, long fingerprint) {
    Map<Long, Long> lost = possiblyLost;
    return lost.isEmpty()
        ? Lifetime.NEVER
        : Math.max(
            lost.getOrDefault(cacheId, Lifetime.NEVER),
            lost.getOrDefault(fingerprint, Lifetime.NEVER));
  }
}
