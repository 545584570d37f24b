package io.seawall.internal.filter;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.filter.SharedFilterState.Notices;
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
 * Looks at the board again and again, and decides this node's next job: fetch a newer filter,
 * publish its own for a node that needs it, or scan the source. Without Redis the board is the
 * node's own.
 */
final class RebuildScheduler {
  private static final long LOOK_MILLIS = 250;
  private static final long STALL_MILLIS = 10 * 60_000;
  private static final Logger LOG = LoggerFactory.getLogger(RebuildScheduler.class);

  /** How long a node without a filter gives the others to publish theirs before it scans. */
  private static final long PATIENCE_MILLIS = 2_000;

  /** Scans that nobody asked for take at most a tenth of the time. */
  private static final int REST_PER_SCAN = 10;

  final FilterTasks jobs;
  private final FilterRules rules;
  private final NodeClock clock;
  private final FilterState holdings;
  private final @Nullable FilterSharing sharing;
  private final Executor background;
  private final Consumer<Throwable> onScanFailure;
  private CompletableFuture<?> look = Futures.done();
  private long lookedAt = -LOOK_MILLIS;
  private volatile CompletableFuture<?> job = Futures.done();
  private volatile boolean hasTurn;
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
      FilterTasks jobs,
      NodeClock clock,
      FilterState holdings,
      @Nullable FilterSharing sharing,
      Executor background,
      Consumer<Throwable> onScanFailure) {
    this.rules = rules;
    this.jobs = jobs;
    this.clock = clock;
    this.holdings = holdings;
    this.sharing = sharing;
    this.background = background;
    this.onScanFailure = onScanFailure;
  }

  /** Link thread only. */
  void maintain(boolean inTouch) {
    if (!look.isDone() || clock.uptime() - lookedAt < LOOK_MILLIS || !(inTouch || hasTurn)) {
      return;
    }
    lookedAt = clock.uptime();
    abandonIfStalled();
    // A board from before the end of a job does not show what that job did.
    boolean idle = job.isDone() && inTouch;
    CompletableFuture<SharedFilterState> board =
        sharing == null
            ? CompletableFuture.completedFuture(
                new SharedFilterState(new byte[0], false, attemptedAt, holdings.notices()))
            : sharing.store().look(holdings.notices(), now(), hasTurn);
    look = board.thenAccept(seen -> consider(seen, idle));
  }

  private void consider(SharedFilterState board, boolean idle) {
    FilterVersion held = holdings.active();
    if (held != null && !isSound(held.generation, held.scannedAt, board)) {
      holdings.retire(held);
    }
    Runnable next = idle ? nextJob(board, holdings.active()) : null;
    if (next != null) {
      job =
          CompletableFuture.runAsync(next, background)
              .whenComplete((result, failure) -> report(failure));
    }
  }

  /** Says so once for each run of failures. */
  private void report(@Nullable Throwable failure) {
    if (failure != null && !failing) {
      LOG.warn(
          "A filter could not be shared through Redis: {}", Futures.unwrap(failure).toString());
    }
    failing = failure != null;
  }

  private @Nullable Runnable nextJob(SharedFilterState board, @Nullable FilterVersion own) {
    Manifest posted = board.manifest();
    knownKeys = own != null ? own.keys() : posted != null ? posted.keys() : knownKeys;
    boolean sound = posted != null && isSound(posted.generation(), posted.scannedAt(), board);
    if (sharing != null
        && posted != null
        && sound
        && (own == null || posted.scannedAt() > own.scannedAt)) {
      if (!posted.equals(unusable)) {
        return sharing.feed().hasUnsentWrites() ? null : () -> fetch(posted, sharing);
      }
      if (clock.now() - unusableSince < PATIENCE_MILLIS) {
        return null;
      }
    }
    return board.busy() ? null : jobOfTurn(board, own, posted);
  }

  private @Nullable Runnable jobOfTurn(
      SharedFilterState board, @Nullable FilterVersion own, @Nullable Manifest posted) {
    if (needsScan(board, own)) {
      return () -> inTurn(board, null);
    }
    boolean needed =
        posted == null
            || (own != null && posted.scannedAt() < own.scannedAt)
            || posted.publishedAt() <= board.notices().wantedAt();
    return sharing != null && own != null && needed && clock.uptime() >= publishAgainAt
        ? () -> inTurn(board, own)
        : null;
  }

  private boolean needsScan(SharedFilterState board, @Nullable FilterVersion own) {
    Notices notices = board.notices();
    boolean requested = own == null || own.scannedAt <= notices.requestedAt();
    if (requested && notices.requestedAt() > 0 && notices.requestedAt() >= board.attemptedAt()) {
      return true;
    }
    long rest =
        Math.max(rules.minRebuildInterval(), own == null ? 0 : REST_PER_SCAN * own.scanMillis);
    boolean rested = now() - board.attemptedAt() >= rest;
    return rested
        && (own == null
            || requested
            || now() - own.scannedAt >= rules.rebuildEvery()
            || own.passesDeletedRows(rules.rate())
            || (own.isOverfilled(rules.rate()) && jobs.wouldGrow(own)));
  }

  private boolean isSound(long generation, long scannedAt, SharedFilterState board) {
    long suspendedAt = Math.max(board.notices().suspendedAt(), holdings.notices().suspendedAt());
    return scannedAt > suspendedAt
        && (sharing == null || generation == sharing.feed().generation());
  }

  private void fetch(Manifest posted, FilterSharing shared) {
    boolean usable = false;
    try {
      usable = jobs.fetch(posted, shared);
    } catch (CancellationException startOver) {
      usable = true;
    } finally {
      if (!usable) {
        unusableSince = clock.now();
        unusable = posted;
        holdings.wantAnotherThan(posted);
      }
    }
  }

  /**
   * A key stream that hangs must not keep the turn from the other nodes, or this node from its
   * jobs.
   */
  private void abandonIfStalled() {
    if (job.isDone() || progress != jobs.progress()) {
      progress = jobs.progress();
      progressAt = clock.now();
    } else if (clock.now() - progressAt > STALL_MILLIS) {
      holdings.cancelAssembly();
      hasTurn = false;
      job = Futures.done();
      onScanFailure.accept(new TimeoutException("The key stream has stood still for ten minutes"));
    }
  }

  /**
   * Publishes a build, or if there is none scans for one first. A failed job is simply due again.
   */
  private void inTurn(SharedFilterState board, @Nullable FilterVersion existing) {
    if (sharing != null && !sharing.store().takeTurn(board, now(), existing == null)) {
      return;
    }
    hasTurn = true;
    Manifest published = null;
    try {
      FilterVersion build = existing != null ? existing : scan();
      if (sharing != null && build != null) {
        publishAgainAt = clock.uptime() + PATIENCE_MILLIS / 2;
        published = jobs.publish(build, sharing);
      }
    } finally {
      hasTurn = false;
      if (sharing != null) {
        sharing.store().endTurn(published, now());
      }
    }
  }

  private @Nullable FilterVersion scan() {
    attemptedAt = now();
    try {
      return jobs.scan(knownKeys, sharing == null ? null : sharing.feed());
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
