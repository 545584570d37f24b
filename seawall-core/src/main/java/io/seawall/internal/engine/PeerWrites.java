package io.seawall.internal.engine;

import io.seawall.internal.entry.Lifetime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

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
 * #invalidBefore} may be called outside the link thread.
 */
final class PeerWrites {
  /** A failover loses the newest writes, so the oldest make room. */
  private static final int LIMIT = 16_384;

  /** A write that was made at this time, or before. */
  private record Heard(CacheComponents<?, ?> cache, long name, long time) {
    void forget() {
      if (name == cache.id) {
        cache.forgetAll();
      } else {
        cache.forget(name);
      }
    }
  }

  private final Deque<Heard> recent = new ArrayDeque<>();
  private volatile Map<Long, Long> doubted = Map.of();

  void note(CacheComponents<?, ?> cache, long name, long time) {
    if (recent.size() == LIMIT) {
      recent.removeFirst();
    }
    recent.addLast(new Heard(cache, name, time));
  }

  /**
   * Another process holds the data now, and may lack any write since this time. What an earlier
   * failover revived may still be there, so those doubts stay.
   */
  void doubtWritesSince(long time) {
    List<Heard> lost = recent.stream().filter(write -> write.time() >= time).toList();
    Map<Long, Long> all = new HashMap<>(doubted);
    lost.forEach(write -> all.merge(write.name(), write.time(), Math::max));
    doubted =
        all.entrySet().stream()
            .sorted(Map.Entry.<Long, Long>comparingByValue().reversed())
            .limit(LIMIT)
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    // Behind a proxy this node may have copied a revived value before it noticed.
    lost.forEach(Heard::forget);
  }

  /** An entry that was stored before this time may be one that a write had replaced. */
  long invalidBefore(long cacheId, long fingerprint) {
    Map<Long, Long> current = doubted;
    return current.isEmpty()
        ? Lifetime.NEVER
        : Math.max(
            current.getOrDefault(cacheId, Lifetime.NEVER),
            current.getOrDefault(fingerprint, Lifetime.NEVER));
  }
}
