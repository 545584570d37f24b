package io.seawall.internal.monitor;

import io.seawall.internal.concurrent.NoInline;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Finds the most read keys of a span of time, in fixed memory and at a cost that hardly grows with
 * the traffic.
 *
 * <p>At first every read is counted. After each {@link #SAMPLES_PER_STEP} samples, half as many
 * are, at twice the weight. The counting is Space-Saving (Metwally, Agrawal and El Abbadi, 2005)
 * within small sets: a new key replaces the key with the lowest count in its set and inherits that
 * count, so a frequent key cannot be evicted by keys that are read once.
 */
public final class HotKeySketch {
  private static final int SAMPLES_PER_STEP = 1 << 16;
  private static final int GOLDEN_RATIO = 0x9E3779B9;
  private static final int SET_BITS = 8;
  private static final int WAYS = 8;
  private static final int SLOTS = WAYS << SET_BITS;

  /** Guards the table. A read that finds it locked is not counted. */
  private final ReentrantLock lock = new ReentrantLock();

  private final NoInline<Object> counting = new NoInline<>(this::count);

  /** The weight of a sample. A stale value only costs a sample too many or few. */
  private int weight = 1;

  /** Null while the cache is idle. */
  private @Nullable Table table;

  private static final class Table {
    final @Nullable Object[] keys = new Object[SLOTS];
    final int[] hashes = new int[SLOTS];
    final long[] counts = new long[SLOTS];
    final long[] inherited = new long[SLOTS];
    int samples;
    long weight;

    void clear() {
      Arrays.fill(keys, null);
      Arrays.fill(counts, 0);
      samples = 0;
      weight = 0;
    }

    void add(Object key, int reads) {
      weight += reads;
      int hash = key.hashCode();
      int first = ((hash * GOLDEN_RATIO) >>> (Integer.SIZE - SET_BITS)) * WAYS;
      int lowest = first;
      for (int slot = first; slot < first + WAYS; slot++) {
        if (hashes[slot] == hash && key.equals(keys[slot])) {
          counts[slot] += reads;
          return;
        }
        lowest = counts[slot] < counts[lowest] ? slot : lowest;
      }
      keys[lowest] = key;
      hashes[lowest] = hash;
      inherited[lowest] = counts[lowest];
      counts[lowest] += reads;
    }
  }

  /** Notes one read of a key that never changes. It does not block, and seldom does anything. */
  public void note(Object key) {
    note(key, ThreadLocalRandom.current().nextInt());
  }

  /**
   * The same, for a caller whose reads are numbered anyway. Multiples of the golden ratio fall
   * evenly and never repeat, so keys that are read in a cycle get their fair shares.
   */
  public void note(Object key, int sequence) {
    if (Integer.toUnsignedLong(sequence * GOLDEN_RATIO) * weight < (1L << Integer.SIZE)) {
      counting.take(key);
    }
  }

  /** Resets the sketch, and gives each key's share of the reads so far, as a lower bound. */
  Map<Object, Double> drain() {
    Map<Object, Double> shares = new HashMap<>();
    lock.lock();
    try {
      weight = 1;
      if (table == null || table.samples == 0) {
        table = null;
        return shares;
      }
      for (int slot = 0; slot < SLOTS; slot++) {
        Object key = table.keys[slot];
        if (key != null) {
          shares.put(key, (double) (table.counts[slot] - table.inherited[slot]) / table.weight);
        }
      }
      table.clear();
      return shares;
    } finally {
      lock.unlock();
    }
  }

  private void count(Object key) {
    if (!lock.tryLock()) {
      return;
    }
    try {
      if (table == null) {
        table = new Table();
      }
      table.add(key, weight);
      if (++table.samples % SAMPLES_PER_STEP == 0) {
        weight *= 2;
      }
    } finally {
      lock.unlock();
    }
  }
}
