package io.seawall.internal.source;

import io.seawall.SourceStatus;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.source.CircuitBreaker.Sample;
import io.seawall.internal.source.Permit.LoadOutcome;
import io.seawall.internal.source.Permit.State;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stands between a node and one source. A load starts when its cache is healthy ({@link
 * CacheHealth}), the source has room ({@link Capacity}), and the rate limit lets it. Nothing here
 * blocks, and nothing depends on Redis.
 */
public final class SourceGuard {
  private final SourceLimits limits;
  private final NodeClock clock;
  private final PoolLimit pool;

  /** Keeps a permit's change of state together with the queues, the counts and the health. */
  private final ReentrantLock lock = new ReentrantLock();

  private final PermitQueue queue = new PermitQueue();
  private final PermitQueue backgroundQueue = new PermitQueue();
  private final Set<CacheHealth> failing = new HashSet<>();
  private final Capacity capacity;
  private LoadRateLimiter rate;
  private long grants;
  private volatile long lastGrantAt;
  private volatile boolean atCapacity;

  public SourceGuard(SourceLimits limits, NodeClock clock) {
    this.limits = limits;
    this.clock = clock;
    pool = new PoolLimit(limits.pool());
    capacity = new Capacity(limits, pool.limit(), clock.nanos());
    rate = new LoadRateLimiter(limits.loadsPerSecondAmong(1));
  }

  public CacheHealth newCache(String name) {
    return new CacheHealth(name, limits.slowLoadMillis());
  }

  public Permit request(Permit.Request request) {
    Permit permit = new Permit(State.QUEUED, request, null);
    change(() -> queueOf(permit).add(permit), () -> List.of(permit));
    return permit;
  }

  /**
   * For a loader that reads another cache of the same source: in the queue alone it could wait for
   * its own permit. Its reads take turns with that permit, or take a free one if that comes sooner.
   */
  public Permit borrow(Permit.Request request, Permit lender) {
    Permit loan = new Permit(State.QUEUED, request, lender);
    change(() -> checkHealth(loan));
    if (loan.isRefused()) {
      loan.decided.complete(null);
      return loan;
    }
    if (!lender.lend(() -> takeTurn(loan))) {
      return request(request);
    }
    change(
        () -> {
          if (loan.state == State.QUEUED) {
            queueOf(loan).add(loan);
          }
        });
    return loan;
  }

  /**
   * For a caller who holds one of the pool's connections. In the queue it could wait for loads that
   * wait for its connection. The pool bounds such loads, and they make the others hold back.
   *
   * @param lender the permit of a loader that the caller is a part of
   */
  public Permit admitAtOnce(Permit.Request request, @Nullable Permit lender) {
    Permit permit = new Permit(State.QUEUED, request, lender);
    change(
        () -> {
          checkHealth(permit);
          if (permit.isRefused()) {
            return;
          }
          if (lender == null) {
            start(permit, clock.now());
          } else {
            permit.startBorrowed(clock);
          }
        });
    permit.decided.complete(null);
    return permit;
  }

  /**
   * Gives a permit back once its borrowers have, or leaves the queue. Only the first call counts.
   */
  public void end(Permit permit, LoadOutcome outcome, long loaderNanos) {
    permit
        .stopLending()
        .thenRun(
            () -> {
              change(() -> takeBack(permit, outcome, loaderNanos));
              permit.returned.complete(null);
            });
  }

  /** The load has timed out, and is still running. */
  public void abandon(Permit permit) {
    permit.returned.complete(null);
    change(
        () -> {
          if (permit.state == State.RUNNING) {
            capacity.record(permit, LoadOutcome.FAILURE, 0);
            record(permit, Sample.FAILURE);
            capacity.abandon(permit, clock.now());
          }
        });
  }

  /** The permits that are running or waiting. */
  public List<Permit> permits() {
    List<Permit> all = new ArrayList<>();
    change(
        () -> List.of(capacity.running, queue.all(), backgroundQueue.all()).forEach(all::addAll));
    return all;
  }

  /** Takes back a permit whose holder may have been lost. */
  public void giveUp(Permit permit) {
    change(() -> takeBack(permit, LoadOutcome.IRRELEVANT, 0));
  }

  /** Takes this node's share of the fleet's budget. */
  public void divideAmong(int nodes) {
    change(
        () -> {
          capacity.divideAmong(nodes);
          if (rate.loadsPerSecond != limits.loadsPerSecondAmong(nodes)) {
            rate = new LoadRateLimiter(limits.loadsPerSecondAmong(nodes));
          }
        });
  }

  /** Looks for loads that hang, adapts the limit, and starts the loads that now fit. */
  public void tick() {
    pool.tick(clock.now(), status().running());
    change(
        () -> {
          findHungLoads(clock.now());
          capacity.tick(clock, queue.size(), pool.limit());
          atCapacity = capacity.isKnown() || rate.loadsPerSecond < SourceLimits.UNLIMITED;
        },
        () ->
            Stream.of(queue, backgroundQueue)
                .flatMap(line -> line.ofFailingCaches().stream())
                .toList());
  }

  /** When the queue last moved. */
  public long lastGrantAt() {
    return lastGrantAt;
  }

  /** Whether a longer queue would not be served: the source is congested, or the user limits it. */
  public boolean isAtCapacity() {
    return atCapacity;
  }

  /** Whether every connection of the source's pool is in use, if it has one. */
  public boolean isPoolExhausted() {
    return pool.isExhausted();
  }

  public SourceLimits limits() {
    return limits;
  }

  public SourceStatus status() {
    lock.lock();
    try {
      return new SourceStatus(
          limits.name(),
          capacity.limit(),
          capacity.running.size(),
          queue.size() + backgroundQueue.size(),
          capacity.abandoned(),
          !failing.isEmpty(),
          capacity.reason());
    } finally {
      lock.unlock();
    }
  }

  private void change(Runnable change) {
    change(change, List::of);
  }

  /**
   * Makes a change, and then starts every load that fits.
   *
   * @param toCheck the waiting loads that may have to be refused. Only a tick checks them all.
   */
  private void change(Runnable change, Supplier<List<Permit>> toCheck) {
    List<Permit> decided = new ArrayList<>(1);
    lock.lock();
    try {
      change.run();
      if (queue.size() + backgroundQueue.size() > 0) {
        long now = clock.now();
        startWhatFits(queue, now, decided);
        startWhatFits(backgroundQueue, now, decided);
        for (Permit permit : toCheck.get()) {
          if (permit.state == State.QUEUED && mustRefuse(permit, now)) {
            queueOf(permit).remove(permit);
            permit.state = State.REFUSED;
            decided.add(permit);
          }
        }
      }
    } finally {
      lock.unlock();
    }
    decided.forEach(permit -> permit.decided.complete(null));
  }

  private void startWhatFits(PermitQueue line, long now, List<Permit> decided) {
    for (Permit next; (next = line.next(head -> mayStart(head, now))) != null && rate.admit(); ) {
      line.remove(next);
      startProbeIfDue(next, now);
      start(next, now);
      decided.add(next);
    }
  }

  private void start(Permit permit, long now) {
    if (capacity.hasRoom(false)) {
      lastGrantAt = now;
    }
    permit.cache().lastGrant = ++grants;
    capacity.start(permit, now, clock.nanos());
  }

  private boolean mayStart(Permit permit, long now) {
    CacheHealth cache = permit.cache();
    if (permit.lender != null && cache.isFailing()) {
      // It may be a part of a probe, so it waits for its turn.
      return false;
    }
    if (permit.isBackground()) {
      return queue.size() == 0
          && capacity.hasRoom(true)
          && (cache.isProbeDue(now) || !cache.isFailing());
    }
    if (cache.isProbeDue(now)) {
      return capacity.hasRoom(false) || capacity.hasRoomForProbe(now);
    }
    if (cache.holdsBack(permit.request.hasStaleValue())) {
      return false;
    }
    return capacity.hasRoom(false)
        || (cache.running == 0 && !cache.isFailing() && capacity.hasRoomForIdleCache(now));
  }

  /** A loan has been checked already. A cache with nothing running needs a waiter for its probe. */
  private boolean mustRefuse(Permit permit, long now) {
    CacheHealth cache = permit.cache();
    boolean staysForProbe =
        cache.isProbeDue(now) && cache.running == 0 && !permit.request.hasStaleValue();
    return permit.lender == null
        && !staysForProbe
        && cache.refuses(
            permit.request.hasStaleValue(),
            !capacity.hasRoom(false) && now - lastGrantAt >= cache.stallMillis(),
            now);
  }

  /**
   * For a load that does not queue. What a probe or a load of the same cache reads is a part of it.
   */
  private void checkHealth(Permit permit) {
    Permit lender = permit.lender;
    if (lender != null && (lender.probe || lender.cache() == permit.cache())) {
      permit.probe = lender.probe;
    } else if (!startProbeIfDue(permit, clock.now())
        && permit.cache().refuses(permit.request.hasStaleValue(), false, clock.now())) {
      permit.state = State.REFUSED;
    }
  }

  private boolean startProbeIfDue(Permit permit, long now) {
    boolean due = permit.cache().isProbeDue(now);
    if (due) {
      permit.probe = true;
      permit.cache().onProbe(now);
    }
    return due;
  }

  private CompletableFuture<Void> takeTurn(Permit loan) {
    change(
        () -> {
          if (loan.state == State.QUEUED) {
            queueOf(loan).remove(loan);
            loan.startBorrowed(clock);
          }
        });
    if (loan.state != State.BORROWED) {
      return Futures.done();
    }
    loan.decided.complete(null);
    return loan.returned;
  }

  private void takeBack(Permit permit, LoadOutcome outcome, long loaderNanos) {
    long now = clock.now();
    switch (permit.state) {
      case QUEUED -> queueOf(permit).remove(permit);
      case RUNNING -> {
        capacity.release(permit, now);
        capacity.record(permit, outcome, loaderNanos);
        recordEnd(permit, outcome, now);
      }
      case BORROWED -> recordEnd(permit, outcome, now);
      case TIMED_OUT -> capacity.release(permit, now);
      case REFUSED, NOT_NEEDED, ENDED -> {}
    }
    permit.state = State.ENDED;
  }

  private void recordEnd(Permit permit, LoadOutcome outcome, long now) {
    long millis = now - permit.startedAt;
    switch (outcome) {
      case SUCCESS -> {
        permit.cache().onSuccess(millis, now);
        record(permit, millis < limits.slowLoadMillis() ? Sample.SUCCESS : Sample.SLOW);
      }
      case FAILURE -> record(permit, Sample.FAILURE);
      case IRRELEVANT -> {
        if (permit.probe) {
          permit.cache().onInconclusiveProbe(now);
        }
      }
    }
  }

  private void record(Permit permit, Sample sample) {
    if (!permit.countedAsSlow) {
      permit.cache().record(sample, permit.request.key(), permit.startNanos, clock);
      noteHealth(permit.cache());
    }
  }

  /** A load counts as soon as it hangs or is slow, since it may never end. */
  private void findHungLoads(long now) {
    Map<CacheHealth, List<Permit>> hung = new HashMap<>();
    failing.forEach(cache -> hung.put(cache, new ArrayList<>()));
    for (Permit load : capacity.running) {
      if (now - load.startedAt >= limits.slowLoadMillis() && load.state == State.RUNNING) {
        record(load, Sample.SLOW);
        load.countedAsSlow = true;
      }
      if (now - load.startedAt >= load.cache().hangMillis()) {
        hung.computeIfAbsent(load.cache(), cache -> new ArrayList<>()).add(load);
      }
    }
    hung.forEach(
        (cache, loads) -> {
          int keys = (int) loads.stream().mapToLong(load -> load.request.key()).distinct().count();
          cache.onHungLoads(keys, loads.isEmpty() ? now : loads.get(0).startedAt, now);
          noteHealth(cache);
        });
  }

  private void noteHealth(CacheHealth cache) {
    if (cache.isFailing()) {
      failing.add(cache);
    } else if (!failing.isEmpty()) {
      failing.remove(cache);
    }
  }

  private PermitQueue queueOf(Permit permit) {
    return permit.isBackground() ? backgroundQueue : queue;
  }
}
