package io.seawall.internal.local;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.LogPosition;
import io.seawall.internal.time.NodeClock;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Keeps a node that was paused from answering until it has caught up with the change log:
 *
 * <pre>
 * this node    is stopped ............... wakes, would serve row 1 ... reads the log
 * other node          commits row 2, invalidates
 * </pre>
 *
 * <p>A node that is cut off from Redis is behind the log too, but goes on serving its copies. The
 * difference is that it has been running, and trying, for the time that it is behind.
 */
public final class PauseGuard {
  /** Less than the lag, so that a node that is cut off serves without a break. */
  private static final long CUT_OFF_MILLIS = 800;

  /** The node was not running if two checks are further apart. */
  private static final long MAX_TICK_MILLIS = 100;

  private final NodeClock clock;
  private final LongSupplier logLag;
  private final Supplier<CompletableFuture<Void>> readLog;

  private volatile long currentUntil = Long.MAX_VALUE;
  private long checkedAt;
  private boolean closed;

  /** The part of the lag during which this node was running. */
  private long runningLag = NodeClock.FOREVER;

  public PauseGuard(
      NodeClock clock, LongSupplier logLag, Supplier<CompletableFuture<Void>> readLog) {
    this.clock = clock;
    this.logLag = logLag;
    this.readLog = readLog;
  }

  /** For a node without Redis, which has no log to fall behind. */
  public static PauseGuard withoutLog(NodeClock clock) {
    return new PauseGuard(clock, () -> NodeClock.FOREVER, Futures::done);
  }

  /**
   * The uptime until which local entries may be served. Read it before the entry: the log's reader
   * may remove the entry and then extend this time.
   */
  long currentUntil() {
    return currentUntil;
  }

  /** False after a pause, until the node has read the log or has found itself cut off. */
  public boolean isCurrent() {
    long until = currentUntil;
    return until == Long.MAX_VALUE || clock.uptime() < until;
  }

  /** Completes when the log has been read, or cannot be, and after a second at the latest. */
  public CompletableFuture<?> catchUp() {
    return Futures.succeeds(readLog.get().thenRun(this::check))
        .completeOnTimeout(false, LogPosition.MAX_LAG_MILLIS, TimeUnit.MILLISECONDS);
  }

  /** Call it on each tick of the thread that reads the log. */
  public synchronized void check() {
    if (closed) {
      return;
    }
    long uptime = clock.uptime();
    long lag = logLag.getAsLong();
    long elapsed = uptime - checkedAt;
    checkedAt = uptime;
    runningLag = Math.min(lag, runningLag + (elapsed > MAX_TICK_MILLIS ? 0 : elapsed));
    currentUntil =
        runningLag >= CUT_OFF_MILLIS ? Long.MAX_VALUE : uptime - lag + LogPosition.MAX_LAG_MILLIS;
  }

  /** Ends all local hits, because nobody reads the log any more. */
  public synchronized void close() {
    closed = true;
    currentUntil = Long.MIN_VALUE;
  }
}
