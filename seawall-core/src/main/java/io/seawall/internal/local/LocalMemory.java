package io.seawall.internal.local;

import io.seawall.internal.entry.Entry;
import io.seawall.internal.value.HeapSize;
import io.seawall.internal.value.SharedObjects;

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
  private final SharedObjects sharedObjects = new SharedObjects();

  public LocalMemory(long heapBytes, PauseGuard pauses) {
    this.pauses = pauses;
    absences = new HeapBudget(heapBytes / ABSENT_PART);
    values = new HeapBudget(heapBytes - absences.limit);
  }

  /** The heap that the entry would take. Closed classes may hide data that their encoding shows. */
  long weigh(Object identity, Entry<?> entry) {
    boolean decoded = entry.size() > 0 || entry.absent();
    long value =
        decoded
            ? Math.max(entry.size(), HeapSize.of(entry.ownValue(), values.limit))
            : sharedObjects.ownSizeOf(entry.ownValue(), values.limit);
    return ENTRY_OVERHEAD + HeapSize.of(identity, values.limit) + value;
  }
}
