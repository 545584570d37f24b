package io.seawall.internal.source;

import java.util.concurrent.CompletableFuture;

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

  /** Changes only under the guard's lock. */
  volatile State state;

  Permit(State state) {
    this.state = state;
  }

  /** For a loader that reads another cache of the same source. Waiting in line could deadlock. */
  public static Permit borrowed() {
    Permit permit = new Permit(State.BORROWED);
    permit.decided.complete(null);
    return permit;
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
