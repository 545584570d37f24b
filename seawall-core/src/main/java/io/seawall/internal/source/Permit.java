package io.seawall.internal.source;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One load's place at the source: first in the queue, then among those that are running. */
public final class Permit {
  /** What a load says about the source's health. */
  public enum Ending {
    SUCCESS,
    FAILURE,
    IRRELEVANT
  }

  enum State {
    QUEUED,
    REFUSED,
    RUNNING,
    /** Timed out. It has counted as a failure, and its place has gone to another load. */
    ABANDONED,
    /** Timed out while too many others were abandoned, so it keeps its place. */
    OVERDUE,
    /** Runs inside a load that holds a permit of the same source. */
    BORROWED,
    ENDED
  }

  final CompletableFuture<Void> decided = new CompletableFuture<>();

  /** Completes when a borrowed permit has gone back to its lender. */
  final CompletableFuture<Void> returned = new CompletableFuture<>();

  final @Nullable Permit lender;

  /** Changes only under the guard's lock. */
  volatile State state;

  /** A stale value may hide a borrower's failure from this load, but must not from the breaker. */
  volatile boolean borrowerFailed;

  private CompletableFuture<Void> loansOver = CompletableFuture.completedFuture(null);

  Permit(State state, @Nullable Permit lender) {
    this.state = state;
    this.lender = lender;
  }

  /**
   * For a loader that reads another cache of the same source: in the queue it could wait for its
   * own permit. Borrowers take turns, so a loader that fans out still counts as one load.
   */
  public synchronized Permit lend() {
    Permit loan = new Permit(State.BORROWED, this);
    loansOver =
        loansOver.thenCompose(
            ignored -> {
              loan.decided.complete(null);
              return loan.returned;
            });
    return loan;
  }

  synchronized CompletableFuture<Void> loansOver() {
    return loansOver;
  }

  /** Completes when the permit is granted, or refused by the breaker. */
  public CompletableFuture<Void> decided() {
    return decided;
  }

  public boolean isGranted() {
    return state == State.RUNNING || (state == State.BORROWED && decided.isDone());
  }

  public boolean isRefused() {
    return state == State.REFUSED;
  }
}
