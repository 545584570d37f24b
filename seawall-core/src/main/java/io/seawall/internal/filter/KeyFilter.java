package io.seawall.internal.filter;

import io.seawall.FilterStats;
import io.seawall.FilterStats.State;
import io.seawall.internal.concurrent.ThreadCellCounter;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.WriteListener;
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
 * One cache's filter on this node. It says "no" only while it holds a complete build and hears of
 * every write; at all other times it says "maybe".
 */
public final class KeyFilter implements WriteListener {
  private static final Logger LOG = LoggerFactory.getLogger(KeyFilter.class);

  /** How far behind the change log a node may be and still turn keys away. */
  private static final long GREATEST_LAG_MILLIS = 1_000;

  /** How the nodes share a filter. */
  public record Sharing(FilterStore store, ChangeFeed feed) implements FilterSharing {}

  private final String cache;
  private final FilterRules rules;
  private final NodeClock clock;
  private final @Nullable Sharing sharing;
  private final FilterState holdings;
  private final FalseNegativeDetector spotter;
  private final RebuildScheduler keeper;
  private final ThreadCellCounter rejections = new ThreadCellCounter();
  private final LongAdder letThrough = new LongAdder();
  private final CompletableFuture<Void> firstReady = new CompletableFuture<>();
  private CompletableFuture<Void> rebuilt = CompletableFuture.completedFuture(null);
  private volatile long inTouchUntil = Lifetime.NEVER;
  private long rejectionsCredited;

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
    holdings = new FilterState(clock);
    spotter = new FalseNegativeDetector(sourceLag + GREATEST_LAG_MILLIS);
    FilterTasks jobs = new FilterTasks(rules, sourceLag, clock, holdings);
    keeper =
        new RebuildScheduler(rules, jobs, clock, holdings, sharing, background, this::scanFailed);
    // There may have been a write just before this node began to follow the log.
    if (sharing != null && !sharing.feed().position().isStart()) {
      holdings.noteWrite();
    }
  }

  /** False if the key has no row. No allocation, no lock and no call to a clock. */
  public boolean admits(long fingerprint) {
    long now = clock.coarse();
    if (!rulesOut(fingerprint, now)) {
      return true;
    }
    if (spotter.letsThrough(now)) {
      letThrough.increment();
      return true;
    }
    rejections.increment();
    return false;
  }

  /** What {@link #admits} would go by. It counts nothing. */
  public boolean rulesOut(long fingerprint) {
    return rulesOut(fingerprint, clock.coarse());
  }

  private boolean rulesOut(long fingerprint, long now) {
    FilterVersion build = now < inTouchUntil ? holdings.active() : null;
    return build != null && !build.bits.mightContain(fingerprint);
  }

  /** Compares what the source said of a key with what the filter says. */
  public void noteLoad(long fingerprint, boolean exists) {
    FilterVersion build = clock.coarse() < inTouchUntil ? holdings.active() : null;
    if (build == null || build.bits.mightContain(fingerprint) == exists) {
      return;
    }
    if (exists) {
      spotter.record(fingerprint, clock.now());
    } else {
      build.falsePositives.increment();
    }
  }

  @Override
  public void written(long fingerprint) {
    holdings.add(fingerprint);
  }

  /**
   * A clear is what users do after changing rows in bulk, and that may include inserts. Other nodes
   * tell by the generation, but this one must not wait for Redis.
   */
  public void clearedHere() {
    holdings.noteWrite();
    holdings.suspend();
  }

  @Override
  public void lostTrack() {
    holdings.noteWrite();
    holdings.dropAll();
  }

  /** Link thread only. */
  public void maintain() {
    long now = clock.now();
    inTouchUntil =
        sharing == null ? Long.MAX_VALUE : now - sharing.feed().lag() + GREATEST_LAG_MILLIS;
    FilterVersion build = holdings.active();
    long negatives = rejections.sum() + letThrough.sum();
    if (build == null) {
      spotter.reset();
    } else if (now < inTouchUntil) {
      build.negatives.add(negatives - rejectionsCredited);
      build.forgetOldReads();
      judge(build, now);
    }
    rejectionsCredited = negatives;
    keeper.maintain(now < inTouchUntil);
  }

  public CompletableFuture<Void> firstReady() {
    return firstReady;
  }

  public synchronized CompletableFuture<Void> rebuild() {
    holdings.requestRebuild();
    if (rebuilt.isDone()) {
      rebuilt = new CompletableFuture<>();
    }
    return rebuilt;
  }

  public FilterStats stats() {
    FilterVersion build = holdings.active();
    long scans = keeper.jobs.scans.sum();
    if (build == null) {
      State state = holdings.isSuspended() ? State.SUSPENDED : State.BUILDING;
      return new FilterStats(
          state, 0, 0, 0, 0, 0, Duration.ZERO, rejections.sum(), letThrough.sum(), scans);
    }
    boolean saturated = build.isOverfilled(rules.rate()) || build.passesDeletedRows(rules.rate());
    State working = saturated ? State.SATURATED : State.READY;
    return new FilterStats(
        clock.coarse() < inTouchUntil ? working : State.OUT_OF_TOUCH,
        build.bits.geometry.bits(),
        build.keys(),
        build.bits.fill(),
        build.expectedRate(),
        build.measuredRate(),
        Duration.ofMillis(Math.max(0, clock.now() - clock.fromRedis(build.scannedAt))),
        rejections.sum(),
        letThrough.sum(),
        scans);
  }

  public synchronized void close() {
    holdings.dropAll();
    firstReady.complete(null);
    rebuilt.completeExceptionally(new CancellationException("Seawall was closed"));
  }

  private synchronized void judge(FilterVersion build, long now) {
    if (spotter.hasConfirmedMiss(now, build.bits::mightContain)) {
      LOG.warn(
          "The filter of cache '{}' is suspended until it is rebuilt, because a row was inserted"
              + " without a call to invalidate or put, or is missing from the key stream",
          cache);
      holdings.suspend();
      return;
    }
    firstReady.complete(null);
    if (build.scannedAt > holdings.notices().requestedAt()) {
      rebuilt.complete(null);
    }
  }

  private synchronized void scanFailed(Throwable failure) {
    LOG.warn("The scan for the filter of cache '{}' failed, and will be repeated", cache, failure);
    rebuilt.completeExceptionally(failure);
  }
}
