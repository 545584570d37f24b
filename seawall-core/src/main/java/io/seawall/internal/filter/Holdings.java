package io.seawall.internal.filter;

import io.seawall.internal.filter.Board.Notices;
import io.seawall.internal.model.Lifetime;
import io.seawall.internal.model.NodeClock;
import org.jspecify.annotations.Nullable;

/**
 * The filter that a node uses and the one that it is assembling. Every write goes into both, which
 * is what lets one replace the other without a gap.
 */
final class Holdings {
  private final NodeClock clock;
  private volatile @Nullable Build active;
  private volatile @Nullable Bits assembling;
  private volatile long lastWriteAt = Lifetime.SETTLED;

  // This node's own notices, on its own clock, since it may not know Redis's yet.
  private long suspendedAt = Lifetime.SETTLED;
  private long requestedAt = Lifetime.SETTLED;

  private boolean suspended;

  /** The publication that this node could not use, by its time on Redis's clock. */
  private long spoilt;

  Holdings(NodeClock clock) {
    this.clock = clock;
  }

  @Nullable Build active() {
    return active;
  }

  /**
   * The assembling bits first: if they have just become the active ones, the second read has them.
   */
  void add(long fingerprint) {
    noteWrite();
    Bits next = assembling;
    if (next != null) {
      next.addWritten(fingerprint);
    }
    Build current = active;
    if (current != null) {
      current.bits.addWritten(fingerprint);
    }
  }

  void noteWrite() {
    lastWriteAt = clock.now();
  }

  /** From now on writes go into these bits too. Returns the time of the last one that did not. */
  synchronized long beginAssembly(Bits bits) {
    assembling = bits;
    return lastWriteAt;
  }

  /** False once writes have been missed, or the node has closed. */
  boolean isAssembling(Bits bits) {
    return assembling == bits;
  }

  /** Puts a build to use, unless writes were missed while it was assembled, or it is suspended. */
  synchronized boolean activate(Build build) {
    if (!isAssembling(build.bits) || build.scannedAt <= clock.toRedis(suspendedAt)) {
      return false;
    }
    active = build;
    suspended = false;
    return true;
  }

  synchronized void endAssembly(Bits bits) {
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
  synchronized void retire(Build build) {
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
    spoilt = publication.publishedAt();
  }

  synchronized Notices notices() {
    return new Notices(clock.toRedis(suspendedAt), clock.toRedis(requestedAt), spoilt);
  }
}
