package io.seawall.internal.local;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The bytes of heap that a node's caches share. Any of them may use all that is free. When none is,
 * the one that holds the most evicts, so a small cache is safe from a large one.
 */
final class HeapBudget {
  /** A cache's part of the budget. */
  interface Member {
    long heapBytes();

    /** Evicts a few entries. False if it has none. */
    boolean shrink();
  }

  final long limit;
  private final AtomicLong used = new AtomicLong();
  private final List<Member> members = new CopyOnWriteArrayList<>();

  /** Keeps two evictions apart. Threads that have overdrawn wait here, so none can outrun it. */
  private final ReentrantLock evicting = new ReentrantLock();

  HeapBudget(long limit) {
    this.limit = limit;
  }

  void join(Member member) {
    members.add(member);
  }

  void add(long bytes) {
    used.addAndGet(bytes);
  }

  /** Evicts until the budget holds. */
  void enforce() {
    for (boolean evicted = true; evicted && used.get() > limit; ) {
      evicting.lock();
      try {
        evicted =
            used.get() > limit
                && Collections.max(members, Comparator.comparingLong(Member::heapBytes)).shrink();
      } finally {
        evicting.unlock();
      }
    }
  }
}
