package io.seawall.internal.local;

import io.seawall.internal.entry.Dependencies;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.value.EntryWeigher;
import io.seawall.internal.value.HeapSize;

/** What the local tiers of one node share. */
public final class LocalMemory {
  /** Absent markers get one part in this many, so that a flood of them cannot push out values. */
  private static final int ABSENT_PART = 8;

  /** A {@link LocalEntry}, its lifetime, and its places in two maps. */
  private static final int ENTRY_OVERHEAD = 264;

  /** A target with its key, its stamp and its watch. */
  private static final int DEPENDENCY_BYTES = 200;

  final StripedLocks locks = new StripedLocks();
  final Watches watches;
  final PauseGuard pauses;
  final HeapBudget values;
  final HeapBudget absences;

  public LocalMemory(long heapBytes, PauseGuard pauses, Watches watches) {
    this.watches = watches;
    this.pauses = pauses;
    absences = new HeapBudget(heapBytes / ABSENT_PART);
    values = new HeapBudget(heapBytes - absences.limit);
  }

  /** The heap that the entry would take in a local tier. */
  long weigh(Object identity, Entry<?> entry) {
    Dependencies dependencies = entry.dependencies();
    long targets = dependencies == null ? 0 : dependencies.targets().size();
    return ENTRY_OVERHEAD
        + targets * DEPENDENCY_BYTES
        + HeapSize.of(identity, values.limit)
        + EntryWeigher.weigh(entry, values.limit);
  }
}
