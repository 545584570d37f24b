package io.seawall.internal.source;

import io.seawall.SourceStatus;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.source.Permit.LoadOutcome;
import io.seawall.internal.source.Permit.State;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a node and one source. A load starts when the breaker, the limit on concurrent
 * loads and the pace all let it, in the order of asking. Nothing here blocks, and nothing depends
 * on Redis.
 */
public final class SourceGuard {
  private final SourceLimits limits;
  private final NodeClock clock;
  private final SourceBreaker breaker;

  /** Keeps a permit's change of state together with the queues and counts. */
  private final ReentrantLock lock = new ReentrantLock();

  private final Set<Permit> queue = new LinkedHashSet<>();
  private final Set<Permit> backgroundQueue = new LinkedHashSet<>();
  private LoadRateLimiter pace;
  private int limit;
  private int running;
  private int abandoned;
  private volatile long lastGrantAt;

  public SourceGuard(SourceLimits limits, NodeClock clock) {
    this.limits = limits;
    this.clock = clock;
    breaker = new SourceBreaker(limits, clock);
    limit = limits.concurrentLoadsAmong(1);
    pace = new LoadRateLimiter(limits.loadsPerSecondAmong(1));
  }

  /** A background load starts only while nobody else waits and half of the limit is free. */
  public Permit request(boolean background) {
    Permit permit = new Permit(State.QUEUED, null, background);
    change(() -> queueOf(permit).add(permit));
    return permit;
  }

  /**
   * For a loader that reads another cache of the same source: in the queue alone it could wait for
   * its own permit. Its reads take turns with that permit, or take a free one if that comes sooner.
   */
  public Permit borrow(Permit lender) {
    Permit loan = new Permit(State.QUEUED, lender, lender.background);
    if (!lender.lend(() -> takeTurn(loan))) {
      return request(lender.background);
    }
    change(
        () -> {
          if (loan.state == State.QUEUED) {
            queueOf(loan).add(loan);
          }
        });
    return loan;
  }

  private CompletableFuture<Void> takeTurn(Permit loan) {
    change(
        () -> {
          if (loan.state == State.QUEUED) {
            queueOf(loan).remove(loan);
            loan.state = State.BORROWED;
          }
        });
    if (loan.state != State.BORROWED) {
      return Futures.done();
    }
    loan.decided.complete(null);
    return loan.returned;
  }

  /**
   * For a caller who holds one of the pool's connections. In the queue it could wait for loads that
   * wait for its connection. The pool bounds such loads, and they make the others hold back.
   *
   * @param lender the permit of a loader that the caller is a part of, which has passed the breaker
   */
  public Permit admitAtOnce(@Nullable Permit lender) {
    Permit permit = new Permit(lender == null ? State.REFUSED : State.BORROWED, lender, false);
    change(
        () -> {
          if (lender == null && breaker.admit()) {
            permit.state = State.RUNNING;
            running++;
          }
        });
    permit.decided.complete(null);
    return permit;
  }

  /**
   * Gives a permit back once its borrowers have, or leaves the queue. Only the first call counts.
   */
  public void end(Permit permit, LoadOutcome ending, long millis) {
    permit
        .stopLending()
        .thenRun(
            () -> takeBack(permit, permit.borrowerFailed ? LoadOutcome.FAILURE : ending, millis));
  }

  private void takeBack(Permit permit, LoadOutcome ending, long millis) {
    change(
        () -> {
          switch (permit.state) {
            case QUEUED -> queueOf(permit).remove(permit);
            case RUNNING -> {
              running--;
              breaker.record(ending, millis);
            }
            case OVERDUE -> running--;
            case ABANDONED -> abandoned--;
            case BORROWED -> {
              if (ending == LoadOutcome.FAILURE) {
                Objects.requireNonNull(permit.lender).borrowerFailed = true;
              }
            }
            case REFUSED, ENDED -> {}
          }
          permit.state = State.ENDED;
        });
    permit.returned.complete(null);
  }

  /** Frees a hung load's place, for as many loads again as the limit. Beyond that they keep it. */
  public void abandon(Permit permit, long millis) {
    permit.returned.complete(null);
    change(
        () -> {
          if (permit.state == State.RUNNING) {
            breaker.record(LoadOutcome.FAILURE, millis);
            permit.state = abandoned < limit ? State.ABANDONED : State.OVERDUE;
            if (permit.state == State.ABANDONED) {
              running--;
              abandoned++;
            }
          }
        });
  }

  /** Takes this node's share of the fleet's budget. */
  public void divideAmong(int nodes) {
    change(
        () -> {
          limit = limits.concurrentLoadsAmong(nodes);
          if (pace.loadsPerSecond != limits.loadsPerSecondAmong(nodes)) {
            pace = new LoadRateLimiter(limits.loadsPerSecondAmong(nodes));
          }
        });
  }

  /** Starts the loads that were waiting only for the pace. */
  public void tick() {
    change(() -> {});
  }

  /** When the queue last moved. */
  public long lastGrantAt() {
    return lastGrantAt;
  }

  /** A rule of the user's that throws has not recognised the failure. */
  public boolean isInfrastructure(Throwable failure) {
    try {
      return limits.infrastructure().test(failure);
    } catch (RuntimeException e) {
      return false;
    }
  }

  public SourceLimits limits() {
    return limits;
  }

  public SourceStatus status() {
    lock.lock();
    try {
      int waiting = queue.size() + backgroundQueue.size();
      return new SourceStatus(
          limits.name(), limit, running, waiting, abandoned, !breaker.isClosed());
    } finally {
      lock.unlock();
    }
  }

  private Set<Permit> queueOf(Permit permit) {
    return permit.background ? backgroundQueue : queue;
  }

  /** Makes a change, and then decides on every permit that can be decided on. */
  private void change(Runnable change) {
    List<Permit> decided = new ArrayList<>(1);
    lock.lock();
    try {
      change.run();
      serve(queue, limit, decided);
      if (queue.isEmpty()) {
        serve(backgroundQueue, Math.max(1, limit / 2), decided);
      }
    } finally {
      lock.unlock();
    }
    decided.forEach(permit -> permit.decided.complete(null));
  }

  private void serve(Set<Permit> line, int room, List<Permit> decided) {
    while (!line.isEmpty()) {
      boolean admitted = breaker.admit();
      if (admitted && (running >= room || !pace.admit())) {
        breaker.record(LoadOutcome.IRRELEVANT, 0);
        return;
      }
      Permit next = line.iterator().next();
      line.remove(next);
      if (admitted) {
        running++;
        lastGrantAt = clock.now();
      } else if (next.lender != null) {
        // Its lender may be the probe, so it goes on waiting for its turn.
        continue;
      }
      decided.add(next);
      next.state = admitted ? State.RUNNING : State.REFUSED;
    }
  }
}
