package io.seawall.internal.filter;

import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.filter.SharedFilterState.Signals;
import io.seawall.internal.time.NodeClock;
import org.jspecify.annotations.Nullable;

/**
 * The filter that a node uses and the one that it is building. Every write goes into both, which is
 * what lets one replace the other without a gap.
 */
final class FilterState {
  private final NodeClock clock;
  private volatile @Nullable FilterVersion active;
  private volatile @Nullable BlockedBloomFilter building;
  private volatile long lastWriteAt = Lifetime.NEVER;

  // This node's own signals, on its own clock, since it may not know Redis's yet.
  private long suspendedAt = Lifetime.NEVER;
  private long requestedAt = Lifetime.NEVER;

  private boolean suspended;

  /** The publication that this node could not use, by its time on Redis's clock. */
  private long rejectedManifest;

  FilterState(NodeClock clock) {
    this.clock = clock;
  }

  @Nullable FilterVersion active() {
    return active;
  }

  /**
   * Adds to the filter being built first: if that has just become the active one, the second read
   * sees it.
   */
  void add(long fingerprint) {
    noteWrite();
    BlockedBloomFilter next = building;
    if (next != null) {
      next.addWritten(fingerprint);
    }
    FilterVersion current = active;
    if (current != null) {
      current.bits.addWritten(fingerprint);
    }
  }

  void noteWrite() {
    lastWriteAt = clock.now();
  }

  /** From now on writes go into these bits too. Returns the time of the last one that did not. */
  synchronized long beginBuild(BlockedBloomFilter bits) {
    building = bits;
    return lastWriteAt;
  }

  /** False once writes have been missed, or the node has closed. */
  boolean isBuilding(BlockedBloomFilter bits) {
    return building == bits;
  }

  /** Activates a version, unless writes were missed while it was built, or it is suspended. */
  synchronized boolean activate(FilterVersion version) {
    if (!isBuilding(version.bits) || version.scannedAt <= clock.toRedis(suspendedAt)) {
      return false;
    }
    active = version;
    suspended = false;
    return true;
  }

  synchronized void endBuild(BlockedBloomFilter bits) {
    if (isBuilding(bits)) {
      building = null;
    }
  }

  synchronized void cancelBuild() {
    building = null;
  }

  synchronized void dropAll() {
    active = null;
    building = null;
  }

  /** Drops a version that is no longer valid, because of a suspension or a clear. */
  synchronized void discard(FilterVersion version) {
    if (active == version) {
      active = null;
      suspended = true;
    }
  }

  /** No filter that exists now can be trusted, on any node. */
  synchronized void suspend() {
    dropAll();
    suspended = true;
    suspendedAt = clock.now();
  }

  synchronized boolean isSuspended() {
    return suspended;
  }

  synchronized void requestRebuild() {
    requestedAt = clock.now();
  }

  synchronized void rejectManifest(Manifest publication) {
    rejectedManifest = publication.publishedAt();
  }

  synchronized Signals signals() {
    return new Signals(clock.toRedis(suspendedAt), clock.toRedis(requestedAt), rejectedManifest);
  }
}
