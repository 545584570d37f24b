package io.seawall.internal.source;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One load's place at the source: first in the queue, then among those that are running. */
public final class Permit {
  /** What a load says about the source's health. */
  public enum LoadOutcome {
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
    /** Runs in the place of the load that it is a part of. */
    BORROWED,
    ENDED
  }

  final CompletableFuture<Void> decided = new CompletableFuture<>();

  /** Completes when a borrowed permit has gone back to its lender. */
  final CompletableFuture<Void> returned = new CompletableFuture<>();

  final @Nullable Permit lender;
  final boolean background;

  /** Changes only under the guard's lock. */
  volatile State state;

  /** A stale value may hide a borrower's failure from this load, but must not from the breaker. */
  volatile boolean borrowerFailed;

  private CompletableFuture<Void> loansOver = CompletableFuture.completedFuture(null);
  private boolean lending = true;

  Permit(State state, @Nullable Permit lender, boolean background) {
    this.state = state;
    this.lender = lender;
    this.background = background;
  }

  /** For a load that does not touch the source. Its end counts for nothing. */
  public static Permit notNeeded() {
    Permit permit = new Permit(State.BORROWED, null, false);
    permit.decided.complete(null);
    return permit;
  }

  /**
   * Begins a loan once the earlier ones are over. The future that it returns is its end.
   *
   * @return false if it is too late for that
   */
  synchronized boolean lend(Supplier<CompletableFuture<Void>> loan) {
    if (lending) {
      loansOver = loansOver.thenCompose(ignored -> loan.get());
    }
    return lending;
  }

  /** The future completes when the last loan is over. */
  synchronized CompletableFuture<Void> stopLending() {
    lending = false;
    return loansOver;
  }

  /** Completes when the permit is granted, or refused by the breaker. */
  public CompletableFuture<Void> decided() {
    return decided;
  }

  public boolean isGranted() {
    return state == State.RUNNING || state == State.BORROWED;
  }

  public boolean isRefused() {
    return state == State.REFUSED;
  }
}
