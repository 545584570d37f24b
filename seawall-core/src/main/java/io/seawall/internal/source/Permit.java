package io.seawall.internal.source;

import io.seawall.internal.time.NodeClock;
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

  /**
   * Who asks for a permit.
   *
   * @param key the fingerprint of the load's first key
   * @param background starts only while nobody else waits, and half of the limit is free
   * @param hasStaleValue whether its caller can do without the load
   */
  public record Request(CacheHealth cache, long key, boolean background, boolean hasStaleValue) {}

  enum State {
    QUEUED,
    REFUSED,
    RUNNING,
    /** It has counted as a failure, and is still running. */
    TIMED_OUT,
    /** Runs in the place of the load that it is a part of. */
    BORROWED,
    NOT_NEEDED,
    ENDED
  }

  final CompletableFuture<Void> decided = new CompletableFuture<>();

  /**
   * Completes when its load has ended or timed out. A borrowed permit is then its lender's again.
   */
  final CompletableFuture<Void> returned = new CompletableFuture<>();

  final Request request;
  final @Nullable Permit lender;

  // These change only under the guard's lock.
  volatile State state;
  long startedAt;
  long startNanos;

  /** It passed an unhealthy cache's checks, to find out whether the source is back. */
  boolean probe;

  /** It has already counted as slow, while it was running. */
  boolean countedAsSlow;

  private CompletableFuture<Void> loansOver = CompletableFuture.completedFuture(null);
  private boolean lending = true;

  Permit(State state, Request request, @Nullable Permit lender) {
    this.state = state;
    this.request = request;
    this.lender = lender;
  }

  boolean isBackground() {
    return request.background() || (lender != null && lender.isBackground());
  }

  void startBorrowed(NodeClock clock) {
    state = State.BORROWED;
    startedAt = clock.now();
    startNanos = clock.nanos();
  }

  CacheHealth cache() {
    return request.cache();
  }

  /** For a load that does not touch the source. Its end counts for nothing. */
  public static Permit notNeeded(Request request) {
    Permit permit = new Permit(State.NOT_NEEDED, request, null);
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

  /** Completes when the permit is granted, or refused because its cache's loads fail. */
  public CompletableFuture<Void> decided() {
    return decided;
  }

  /** Runs the action once the load has ended or timed out. */
  public void onEnd(Runnable action) {
    returned.thenRun(action);
  }

  public boolean isGranted() {
    return state == State.RUNNING || state == State.BORROWED || state == State.NOT_NEEDED;
  }

  public boolean isRefused() {
    return state == State.REFUSED;
  }
}
