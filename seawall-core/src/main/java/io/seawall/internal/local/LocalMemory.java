package io.seawall.internal.local;

import io.seawall.internal.entry.Entry;
import io.seawall.internal.value.EntryWeigher;
import io.seawall.internal.value.HeapSize;

/** What the local tiers of one node share. */
public final class LocalMemory {
  /** Absent markers get one part in this many, so that a flood of them cannot push out values. */
  private static final int ABSENT_PART = 8;

  /** A {@link LocalEntry}, its lifetime, and its places in two maps. */
  private static final int ENTRY_OVERHEAD = 264;

  final StripedLocks locks = new StripedLocks();
  final PauseGuard pauses;
  final HeapBudget values;
  final HeapBudget absences;

  public LocalMemory(long heapBytes, PauseGuard pauses) {
    this.pauses = pauses;
    absences = new HeapBudget(heapBytes / ABSENT_PART);
    values = new HeapBudget(heapBytes - absences.limit);
  }

  /** The heap that the entry would take in a local tier. */
  long weigh(Object identity, Entry<?> entry) {
    return ENTRY_OVERHEAD
        + HeapSize.of(identity, values.limit)
        + EntryWeigher.weigh(entry, values.limit);
  }
}
