package io.seawall.internal.engine;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Lifetime;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * This node's recent writes. They say which loads are too early to trust the source, and what to
 * repeat after a failover. Writes that do not fit count as a write to their whole cache.
 */
final class RecentWrites {
  static final int LIMIT = 50_000;

  /** A put or an invalidation. */
  static final class Write {
    final CacheComponents<?, ?> cache;
    final CacheKey key;
    final long at;

    /** When the key was written before, by itself or with its whole cache. */
    final long previousAt;

    volatile boolean superseded;

    /** When Redis got it. That is later than {@link #at} if it was owed. */
    private long deliveredAt;

    Write(CacheComponents<?, ?> cache, CacheKey key, long at, long previousAt) {
      this.cache = cache;
      this.key = key;
      this.at = at;
      this.previousAt = previousAt;
      deliveredAt = at;
    }
  }

  /**
   * A write to a whole cache.
   *
   * @param generation one that Redis is known to have begun afterwards, or zero
   * @param deliveredAt when Redis last got it, or one of the writes that it stands for
   */
  record CacheWideWrite(CacheComponents<?, ?> cache, long at, long generation, long deliveredAt) {
    CacheWideWrite(CacheComponents<?, ?> cache, long at) {
      this(cache, at, 0, at);
    }
  }

  private final Map<CacheKey, Write> writes = new LinkedHashMap<>();
  private final Map<CacheComponents<?, ?>, CacheWideWrite> sweeps = new HashMap<>();

  synchronized Write record(CacheComponents<?, ?> cache, CacheKey key) {
    Write write = new Write(cache, key, cache.clock.now(), lastWrite(cache, key));
    Write earlier = writes.remove(key);
    if (earlier != null) {
      earlier.superseded = true;
    }
    append(write);
    return write;
  }

  synchronized CacheWideWrite recordClear(CacheComponents<?, ?> cache) {
    for (Write write : writes.values()) {
      if (write.cache == cache) {
        write.superseded = true;
      }
    }
    CacheWideWrite sweep = new CacheWideWrite(cache, cache.clock.now());
    sweeps.put(cache, sweep);
    return sweep;
  }

  /** Remembers the generation that Redis gave a sweep, so that it is not repeated if that lasts. */
  synchronized void acknowledge(CacheWideWrite sweep, long generation) {
    note(new CacheWideWrite(sweep.cache(), sweep.at(), generation, sweep.cache().clock.now()));
  }

  /**
   * Redis has just got a write that it was owed. However old that is, a failover can lose it now.
   */
  synchronized void acknowledge(CacheComponents<?, ?> cache, CacheKey key, long writtenAt) {
    Write known = writes.remove(key);
    Write write = known != null ? known : new Write(cache, key, writtenAt, Lifetime.NEVER);
    write.deliveredAt = cache.clock.now();
    append(write);
  }

  /** When the key was last written, by itself or with its whole cache. */
  synchronized long lastWrite(CacheComponents<?, ?> cache, CacheKey key) {
    CacheWideWrite sweep = sweeps.get(cache);
    return Math.max(lastWriteOf(key), sweep == null ? Lifetime.NEVER : sweep.at());
  }

  synchronized long lastWriteOf(CacheKey key) {
    Write write = writes.get(key);
    return write == null ? Lifetime.NEVER : write.at;
  }

  synchronized List<Write> writes() {
    return List.copyOf(writes.values());
  }

  synchronized List<CacheWideWrite> sweeps() {
    return List.copyOf(sweeps.values());
  }

  /**
   * Drops the writes that Redis got before {@code safeBefore}, and that no recent {@link
   * SourceReadTime} can have missed.
   */
  synchronized void prune(long now, long safeBefore) {
    for (Iterator<Write> oldestFirst = writes.values().iterator(); oldestFirst.hasNext(); ) {
      Write write = oldestFirst.next();
      if (!isOver(write.cache, write.deliveredAt, now, safeBefore)) {
        break;
      }
      write.superseded = true;
      oldestFirst.remove();
    }
    sweeps.values().removeIf(sweep -> isOver(sweep.cache(), sweep.deliveredAt(), now, safeBefore));
  }

  private static boolean isOver(CacheComponents<?, ?> cache, long at, long now, long safeBefore) {
    return at < safeBefore && at + 2 * cache.settings.sourceLag() <= now;
  }

  private void append(Write write) {
    writes.put(write.key, write);
    if (writes.size() > LIMIT) {
      Write oldest = writes.values().iterator().next();
      writes.remove(oldest.key);
      oldest.superseded = true;
      note(new CacheWideWrite(oldest.cache, oldest.at, 0, oldest.deliveredAt));
    }
  }

  private void note(CacheWideWrite sweep) {
    CacheWideWrite old = sweeps.getOrDefault(sweep.cache(), sweep);
    CacheWideWrite later = sweep.at() >= old.at() ? sweep : old;
    long deliveredAt = Math.max(old.deliveredAt(), sweep.deliveredAt());
    sweeps.put(
        sweep.cache(),
        new CacheWideWrite(later.cache(), later.at(), later.generation(), deliveredAt));
  }
}
