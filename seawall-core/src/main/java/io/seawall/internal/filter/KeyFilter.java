package io.seawall.internal.filter;

import io.seawall.FilterStats;
import io.seawall.FilterStats.State;
import io.seawall.internal.concurrent.ThreadCellCounter;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.entry.InvalidationListener;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.LogPosition;
import io.seawall.internal.time.NodeClock;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One cache's filter on this node. It says "no" only while it holds a complete version and receives
 * every write; at all other times it says "maybe".
 */
public final class KeyFilter implements InvalidationListener {
  private static final Logger LOG = LoggerFactory.getLogger(KeyFilter.class);

  /** How the nodes share a filter. */
  public record Sharing(FilterStore store, ChangeFeed feed) implements FilterSharing {}

  private final String cache;
  private final FilterRules rules;
  private final NodeClock clock;
  private final @Nullable Sharing sharing;
  private final FilterState state;
  private final FalseNegativeDetector falseNegatives;
  private final RebuildScheduler scheduler;
  private final ThreadCellCounter rejections = new ThreadCellCounter();
  private final LongAdder sampledRejections = new LongAdder();
  private final CompletableFuture<Void> firstReady = new CompletableFuture<>();
  private CompletableFuture<Void> rebuilt = CompletableFuture.completedFuture(null);
  private volatile long upToDateUntil = Lifetime.NEVER;
  private long negativesCounted;

  public KeyFilter(
      String cache,
      FilterRules rules,
      long sourceLag,
      NodeClock clock,
      @Nullable Sharing sharing,
      Executor background) {
    this.cache = cache;
    this.rules = rules;
    this.clock = clock;
    this.sharing = sharing;
    state = new FilterState(clock);
    falseNegatives = new FalseNegativeDetector(sourceLag + LogPosition.MAX_LAG_MILLIS);
    FilterTasks tasks = new FilterTasks(rules, sourceLag, clock, state);
    scheduler =
        new RebuildScheduler(rules, tasks, clock, state, sharing, background, this::scanFailed);
    // There may have been a write just before this node began to follow the log.
    if (sharing != null && !sharing.feed().position().isStart()) {
      state.noteWrite();
    }
  }

  /** False if the key has no row. No allocation and no lock. */
  public boolean admits(long fingerprint) {
    long now = clock.now();
    if (!rulesOut(fingerprint, now)) {
      return true;
    }
    if (falseNegatives.samplesRejection(now)) {
      sampledRejections.increment();
      return true;
    }
    rejections.increment();
    return false;
  }

  /** Whether the filter says "no". Unlike {@link #admits}, it neither counts nor samples. */
  public boolean rulesOut(long fingerprint) {
    return rulesOut(fingerprint, clock.now());
  }

  private boolean rulesOut(long fingerprint, long now) {
    FilterVersion version = now < upToDateUntil ? state.active() : null;
    return version != null && !version.bits.mightContain(fingerprint);
  }

  /** Compares the result of a load with the filter's answer. */
  public void noteLoad(long fingerprint, boolean exists) {
    FilterVersion version = clock.now() < upToDateUntil ? state.active() : null;
    if (version == null || version.bits.mightContain(fingerprint) == exists) {
      return;
    }
    if (exists) {
      falseNegatives.record(fingerprint, clock.now());
    } else {
      version.falsePositives.increment();
    }
  }

  @Override
  public void onInvalidation(Invalidation invalidation) {
    if (invalidation instanceof Invalidation.Key key) {
      state.add(key.fingerprint());
    } else {
      state.noteWrite();
      state.dropAll();
    }
  }

  /**
   * A clear is what users do after changing rows in bulk, and that may include inserts. Other nodes
   * see it from the generation, but this one must not wait for Redis.
   */
  public void clearedHere() {
    state.noteWrite();
    state.suspend();
  }

  /** Link thread only. */
  public void maintain() {
    long now = clock.now();
    upToDateUntil =
        sharing == null ? Long.MAX_VALUE : now - sharing.feed().lag() + LogPosition.MAX_LAG_MILLIS;
    FilterVersion version = state.active();
    long negatives = rejections.sum() + sampledRejections.sum();
    if (version == null) {
      falseNegatives.reset();
    } else if (now < upToDateUntil) {
      version.negatives.add(negatives - negativesCounted);
      version.decayCounts();
      checkActiveVersion(version, now);
    }
    negativesCounted = negatives;
    scheduler.maintain(now < upToDateUntil);
  }

  public CompletableFuture<Void> firstReady() {
    return firstReady;
  }

  public synchronized CompletableFuture<Void> rebuild() {
    state.requestRebuild();
    if (rebuilt.isDone()) {
      rebuilt = new CompletableFuture<>();
    }
    return rebuilt;
  }

  public FilterStats stats() {
    FilterVersion version = state.active();
    long scans = scheduler.tasks.scans.sum();
    if (version == null) {
      State status = state.isSuspended() ? State.SUSPENDED : State.BUILDING;
      return new FilterStats(
          status, 0, 0, 0, 0, 0, Duration.ZERO, rejections.sum(), sampledRejections.sum(), scans);
    }
    boolean saturated =
        version.isOverfilled(rules.rate()) || version.hasExcessFalsePositives(rules.rate());
    State working = saturated ? State.SATURATED : State.READY;
    return new FilterStats(
        clock.now() < upToDateUntil ? working : State.OUT_OF_TOUCH,
        version.bits.size.bits(),
        version.keys(),
        version.bits.fill(),
        version.expectedRate(),
        version.measuredRate(),
        Duration.ofMillis(Math.max(0, clock.now() - clock.fromRedis(version.scannedAt))),
        rejections.sum(),
        sampledRejections.sum(),
        scans);
  }

  public synchronized void close() {
    state.dropAll();
    firstReady.complete(null);
    rebuilt.completeExceptionally(new CancellationException("Seawall was closed"));
  }

  private synchronized void checkActiveVersion(FilterVersion version, long now) {
    if (falseNegatives.hasConfirmedMiss(now, version.bits::mightContain)) {
      LOG.warn(
          "The filter of cache '{}' is suspended until it is rebuilt, because a row was inserted"
              + " without a call to invalidate or put, or is missing from the key stream",
          cache);
      state.suspend();
      return;
    }
    firstReady.complete(null);
    if (version.scannedAt > state.signals().requestedAt()) {
      rebuilt.complete(null);
    }
  }

  private synchronized void scanFailed(Throwable failure) {
    LOG.warn("The scan for the filter of cache '{}' failed, and will be repeated", cache, failure);
    rebuilt.completeExceptionally(failure);
  }
}
