package io.seawall.internal.filter;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.filter.SharedFilterState.Signals;
import io.seawall.internal.time.NodeClock;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Polls the shared state, and decides this node's next task: fetch a newer filter, publish its own
 * for a node that needs it, or scan the source. Without Redis the state is local to the node.
 */
final class RebuildScheduler {
  private static final long POLL_MILLIS = 250;
  private static final long STALL_MILLIS = 10 * 60_000;
  private static final Logger LOG = LoggerFactory.getLogger(RebuildScheduler.class);

  /** How long a node without a filter gives the others to publish theirs before it scans. */
  private static final long PUBLISH_WAIT_MILLIS = 2_000;

  /** Scans that nobody asked for take at most a tenth of the time. */
  private static final int PAUSE_PER_SCAN = 10;

  final FilterTasks tasks;
  private final FilterRules rules;
  private final NodeClock clock;
  private final FilterState state;
  private final @Nullable FilterSharing sharing;
  private final Executor background;
  private final Consumer<Throwable> onScanFailure;
  private CompletableFuture<?> poll = Futures.done();
  private long polledAt = -POLL_MILLIS;
  private volatile CompletableFuture<?> task = Futures.done();
  private volatile boolean holdsLock;
  private volatile boolean failing;
  private volatile long attemptedAt = Lifetime.NEVER;
  private volatile long publishAgainAt;
  private volatile long knownKeys;

  /** A publication that this node has tried and cannot use. */
  private volatile @Nullable Manifest unusable;

  private volatile long unusableSince;
  private long progress;
  private long progressAt;

  RebuildScheduler(
      FilterRules rules,
      FilterTasks tasks,
      NodeClock clock,
      FilterState state,
      @Nullable FilterSharing sharing,
      Executor background,
      Consumer<Throwable> onScanFailure) {
    this.rules = rules;
    this.tasks = tasks;
    this.clock = clock;
    this.state = state;
    this.sharing = sharing;
    this.background = background;
    this.onScanFailure = onScanFailure;
  }

  /** Link thread only. */
  void maintain(boolean upToDate) {
    if (!poll.isDone() || clock.uptime() - polledAt < POLL_MILLIS || !(upToDate || holdsLock)) {
      return;
    }
    polledAt = clock.uptime();
    abandonIfStalled();
    // A state that was read before a task ended does not show what that task did.
    boolean idle = task.isDone() && upToDate;
    CompletableFuture<SharedFilterState> shared =
        sharing == null
            ? CompletableFuture.completedFuture(
                new SharedFilterState(new byte[0], false, attemptedAt, state.signals()))
            : sharing.store().poll(state.signals(), now(), holdsLock);
    poll = Futures.watched(shared.thenAccept(seen -> onSharedState(seen, idle)));
  }

  private void onSharedState(SharedFilterState shared, boolean idle) {
    FilterVersion held = state.active();
    if (held != null && !isValid(held.generation, held.scannedAt, shared)) {
      state.discard(held);
    }
    Runnable next = idle ? nextTask(shared, state.active()) : null;
    if (next != null) {
      task =
          CompletableFuture.runAsync(next, background)
              .whenComplete((result, failure) -> logFailure(failure));
    }
  }

  /** Logs only the first of consecutive failures. */
  private void logFailure(@Nullable Throwable failure) {
    if (failure != null && !failing) {
      LOG.warn(
          "A filter could not be shared through Redis: {}", Futures.unwrap(failure).toString());
    }
    failing = failure != null;
  }

  private @Nullable Runnable nextTask(SharedFilterState shared, @Nullable FilterVersion own) {
    Manifest manifest = shared.manifest();
    knownKeys = own != null ? own.keys() : manifest != null ? manifest.keys() : knownKeys;
    boolean valid =
        manifest != null && isValid(manifest.generation(), manifest.scannedAt(), shared);
    if (sharing != null
        && manifest != null
        && valid
        && (own == null || manifest.scannedAt() > own.scannedAt)) {
      if (!manifest.equals(unusable)) {
        return sharing.feed().hasUnsentWrites() ? null : () -> fetch(manifest, sharing);
      }
      if (clock.now() - unusableSince < PUBLISH_WAIT_MILLIS) {
        return null;
      }
    }
    return shared.locked() ? null : nextLockedTask(shared, own, manifest);
  }

  private @Nullable Runnable nextLockedTask(
      SharedFilterState shared, @Nullable FilterVersion own, @Nullable Manifest manifest) {
    if (needsScan(shared, own)) {
      return () -> runLocked(shared, null);
    }
    boolean needed =
        manifest == null
            || (own != null && manifest.scannedAt() < own.scannedAt)
            || manifest.publishedAt() <= shared.signals().rejectedAt();
    return sharing != null && own != null && needed && clock.uptime() >= publishAgainAt
        ? () -> runLocked(shared, own)
        : null;
  }

  private boolean needsScan(SharedFilterState shared, @Nullable FilterVersion own) {
    Signals signals = shared.signals();
    boolean requested = own == null || own.scannedAt <= signals.requestedAt();
    if (requested && signals.requestedAt() > 0 && signals.requestedAt() >= shared.attemptedAt()) {
      return true;
    }
    long pause =
        Math.max(rules.minRebuildInterval(), own == null ? 0 : PAUSE_PER_SCAN * own.scanMillis);
    boolean pauseIsOver = now() - shared.attemptedAt() >= pause;
    return pauseIsOver
        && (own == null
            || requested
            || now() - own.scannedAt >= rules.rebuildEvery()
            || own.hasExcessFalsePositives(rules.rate())
            || (own.isOverfilled(rules.rate()) && tasks.wouldGrow(own)));
  }

  private boolean isValid(long generation, long scannedAt, SharedFilterState shared) {
    long suspendedAt = Math.max(shared.signals().suspendedAt(), state.signals().suspendedAt());
    return scannedAt > suspendedAt
        && (sharing == null || generation == sharing.feed().generation());
  }

  private void fetch(Manifest manifest, FilterSharing via) {
    boolean usable = false;
    try {
      usable = tasks.fetch(manifest, via);
    } catch (CancellationException retryLater) {
      usable = true;
    } finally {
      if (!usable) {
        unusableSince = clock.now();
        unusable = manifest;
        state.rejectManifest(manifest);
      }
    }
  }

  /**
   * A key stream that hangs must not keep the rebuild lock from the other nodes, or block this
   * node's other tasks.
   */
  private void abandonIfStalled() {
    if (task.isDone() || progress != tasks.progress()) {
      progress = tasks.progress();
      progressAt = clock.now();
    } else if (clock.now() - progressAt > STALL_MILLIS) {
      state.cancelBuild();
      holdsLock = false;
      task = Futures.done();
      onScanFailure.accept(
          new TimeoutException("The key stream has made no progress for ten minutes"));
    }
  }

  /**
   * Publishes a version under the rebuild lock, scanning first if there is none. A failed task
   * becomes due again.
   */
  private void runLocked(SharedFilterState shared, @Nullable FilterVersion existing) {
    if (sharing != null && !sharing.store().tryLock(shared, now(), existing == null)) {
      return;
    }
    holdsLock = true;
    Manifest published = null;
    try {
      FilterVersion version = existing != null ? existing : scan();
      if (sharing != null && version != null) {
        publishAgainAt = clock.uptime() + PUBLISH_WAIT_MILLIS / 2;
        published = tasks.publish(version, sharing);
      }
    } finally {
      holdsLock = false;
      if (sharing != null) {
        sharing.store().unlock(published, now());
      }
    }
  }

  private @Nullable FilterVersion scan() {
    attemptedAt = now();
    try {
      return tasks.scan(knownKeys, sharing == null ? null : sharing.feed());
    } catch (RuntimeException | Error e) {
      if (!(e instanceof CancellationException)) {
        onScanFailure.accept(e);
      }
      return null;
    }
  }

  private long now() {
    return clock.toRedis(clock.now());
  }
}
