package io.seawall.internal.coherence;

import static io.seawall.internal.time.NodeClock.toMillis;
import static io.seawall.internal.time.NodeClock.toNanos;

import io.seawall.internal.entry.Lifetime;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * When each key was last written, by its fingerprint. It is an open-addressing table of at most 4
 * MiB. When it is full it forgets the oldest writes, and remembers only how recent they were.
 */
final class WriteTimes {
  private static final int MIN_SLOTS = 1 << 8;
  private static final int MAX_SLOTS = 1 << 18;
  private static final long MIN_KEEP_MILLIS = 60_000;
  private static final long NEVER_NANOS = toNanos(Lifetime.NEVER);

  /** Pairs of a fingerprint and a time in nanoseconds. A fingerprint of zero marks a free slot. */
  private long[] table = new long[2 * MIN_SLOTS];

  private int size;
  private long keepMillis = MIN_KEEP_MILLIS;
  private volatile long forgottenUpTo = NEVER_NANOS;

  /**
   * A write matters for two lag windows, because a {@link SourceReadTime} may be one window old.
   */
  synchronized void keepFor(long sourceLag) {
    keepMillis = Math.max(keepMillis, 2 * sourceLag);
  }

  synchronized void record(long fingerprint, long nowNanos) {
    if (size >= table.length / 8 * 3) {
      rebuild(nowNanos);
    }
    put(fingerprint, nowNanos);
  }

  /** Any key may have been written up to this time. */
  synchronized void forgetUpTo(long nanos) {
    forgottenUpTo = Math.max(forgottenUpTo, nanos);
  }

  boolean hasForgottenSince(long nanos) {
    return forgottenUpTo > nanos;
  }

  /** The key was not written after this time. */
  long latestNanos(long fingerprint) {
    return Math.max(knownNanos(fingerprint), forgottenUpTo);
  }

  long latest(long fingerprint) {
    return toMillis(latestNanos(fingerprint));
  }

  /** The key's last write, unless that has been forgotten. */
  synchronized long knownNanos(long fingerprint) {
    int slot = slotOf(fingerprint);
    return table[slot] == 0 ? NEVER_NANOS : table[slot + 1];
  }

  long known(long fingerprint) {
    return toMillis(knownNanos(fingerprint));
  }

  private int slotOf(long fingerprint) {
    int mask = table.length - 2;
    int slot = (int) (fingerprint >>> 20) & mask;
    while (table[slot] != 0 && table[slot] != (fingerprint | 1)) {
      slot = (slot + 2) & mask;
    }
    return slot;
  }

  private void put(long fingerprint, long time) {
    int slot = slotOf(fingerprint);
    boolean free = table[slot] == 0;
    size += free ? 1 : 0;
    table[slot] = fingerprint | 1;
    table[slot + 1] = free ? time : Math.max(time, table[slot + 1]);
  }

  private void rebuild(long nowNanos) {
    long[] old = table;
    long[] times =
        IntStream.range(0, old.length / 2)
            .filter(i -> old[2 * i] != 0)
            .mapToLong(i -> old[2 * i + 1])
            .sorted()
            .toArray();
    int excess = times.length - MAX_SLOTS / 2;
    long dropUpTo =
        Math.max(nowNanos - toNanos(keepMillis), excess > 0 ? times[excess] : NEVER_NANOS);
    int kept = (int) LongStream.of(times).filter(time -> time > dropUpTo).count();
    table = new long[2 * Math.max(MIN_SLOTS, Math.min(MAX_SLOTS, 4 * Integer.highestOneBit(kept)))];
    size = 0;
    for (int slot = 0; slot < old.length; slot += 2) {
      if (old[slot] != 0 && old[slot + 1] > dropUpTo) {
        put(old[slot], old[slot + 1]);
      } else if (old[slot] != 0) {
        forgetUpTo(old[slot + 1]);
      }
    }
  }
}
