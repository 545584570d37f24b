package io.seawall.internal.filter;

import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.filter.SharedFilterState.Notices;
import io.seawall.internal.time.NodeClock;
import org.jspecify.annotations.Nullable;

/**
 * The filter that a node uses and the one that it is assembling. Every write goes into both, which
 * is what lets one replace the other without a gap.
 */
final class FilterState {
  private final NodeClock clock;
  private volatile @Nullable FilterVersion active;
  private volatile @Nullable BlockedBloomFilter assembling;
  private volatile long lastWriteAt = Lifetime.NEVER;

  // This node's own notices, on its own clock, since it may not know Redis's yet.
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
   * The assembling bits first: if they have just become the active ones, the second read has them.
   */
  void add(long fingerprint) {
    noteWrite();
    BlockedBloomFilter next = assembling;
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
  synchronized long beginAssembly(BlockedBloomFilter bits) {
    assembling = bits;
    return lastWriteAt;
  }

  /** False once writes have been missed, or the node has closed. */
  boolean isAssembling(BlockedBloomFilter bits) {
    return assembling == bits;
  }

  /** Puts a build to use, unless writes were missed while it was assembled, or it is suspended. */
  synchronized boolean activate(FilterVersion build) {
    if (!isAssembling(build.bits) || build.scannedAt <= clock.toRedis(suspendedAt)) {
      return false;
    }
    active = build;
    suspended = false;
    return true;
  }

  synchronized void endAssembly(BlockedBloomFilter bits) {
    if (isAssembling(bits)) {
      assembling = null;
    }
  }

  synchronized void cancelAssembly() {
    assembling = null;
  }

  synchronized void dropAll() {
    active = null;
    assembling = null;
  }

  /** Drops a build that the fleet has found wanting. */
  synchronized void retire(FilterVersion build) {
    if (active == build) {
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

  synchronized void wantAnotherThan(Manifest publication) {
    rejectedManifest = publication.publishedAt();
  }

  synchronized Notices notices() {
    return new Notices(clock.toRedis(suspendedAt), clock.toRedis(requestedAt), rejectedManifest);
  }
}
