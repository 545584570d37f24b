package io.seawall.internal.store.redis;

import io.seawall.internal.entry.Lifetime;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * The generation of every cache in the namespace. They live in the log's key: polling keeps that
 * from being evicted, and if it is lost all the same, every cache starts afresh.
 */
record Generations(long epoch, Map<Long, Clear> clears) {
  static final Generations UNKNOWN = new Generations(0, Map.of());

  private static final int CLEAR_SIZE = 24;

  /** A cache's last clear, at a time on Redis's clock. */
  record Clear(long generation, long at) {}

  static Generations of(long epoch, byte[] clears) {
    Map<Long, Clear> byCache = new HashMap<>();
    for (ByteBuffer in = ByteBuffer.wrap(clears); in.remaining() >= CLEAR_SIZE; ) {
      byCache.put(in.getLong(), new Clear(in.getLong(), in.getLong()));
    }
    return new Generations(epoch, byCache);
  }

  long of(long cacheId) {
    Clear clear = clears.isEmpty() ? null : clears.get(cacheId);
    return clear == null ? epoch : clear.generation();
  }

  long clearedAt(long cacheId) {
    Clear clear = clears.isEmpty() ? null : clears.get(cacheId);
    return clear == null ? Lifetime.NEVER : clear.at();
  }

  Clear lastClear(long cacheId) {
    return new Clear(of(cacheId), clearedAt(cacheId));
  }
}
