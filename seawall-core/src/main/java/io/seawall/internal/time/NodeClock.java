package io.seawall.internal.time;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * A node's time, in milliseconds since it started. The wall clock is never read, so a wrong one
 * does no harm: deadlines that nodes share are on Redis's clock, whose offset this class tracks.
 */
public final class NodeClock {
  /** A span that stands for "without limit", and still adds to a time without overflow. */
  public static final long FOREVER = 100L * 365 * 24 * 60 * 60 * 1000;

  private static final long NANOS_PER_MILLI = 1_000_000;

  /** Also the start of a put that does not know when it began, since no write comes after it. */
  public static final long FOREVER_NANOS = FOREVER * NANOS_PER_MILLI;

  private final long origin = System.nanoTime();
  private final LongSupplier skipped;
  private volatile long redisOffset;

  /** A clock that runs in real time. */
  public NodeClock() {
    this(() -> 0);
  }

  /** A clock that runs ahead of real time, for this node and for its view of Redis alike. */
  public NodeClock(LongSupplier skipped) {
    this.skipped = skipped;
  }

  /** Orders events on this node. Never skips. */
  public long nanos() {
    return System.nanoTime() - origin;
  }

  /** Real milliseconds, for pacing talk with Redis. Never skips. */
  public long uptime() {
    return nanos() / NANOS_PER_MILLI;
  }

  public long now() {
    return millisAt(nanos());
  }

  /**
   * {@link #now} in nanoseconds. A commit and a write may both fit into one millisecond, so this is
   * the time that orders writes.
   */
  public long nowNanos() {
    return nanos() + toNanos(skipped.getAsLong());
  }

  public static long toNanos(long millis) {
    return TimeUnit.MILLISECONDS.toNanos(millis);
  }

  /** Rounds down, also for a time before the node started. */
  public static long toMillis(long nanos) {
    return Math.floorDiv(nanos, NANOS_PER_MILLI);
  }

  /**
   * When a span began that ends now, as {@link #nowNanos}. The clock is read before the span, so a
   * pause between the two can only make the result earlier.
   */
  public long startNanosOf(Supplier<Duration> span) {
    long now = nowNanos();
    return now - Math.min(TimeUnit.NANOSECONDS.convert(span.get()), FOREVER_NANOS);
  }

  public long millisAt(long nanos) {
    return nowAt(nanos / NANOS_PER_MILLI);
  }

  /** The time at an {@link #uptime} that was just read. */
  public long nowAt(long uptime) {
    return uptime + skipped.getAsLong();
  }

  /**
   * Takes a reading of Redis's clock, made some time between {@code askedAt}, an {@link #uptime},
   * and now. The offset moves only as far as the reading proves it wrong, so a slow reply does not
   * disturb it.
   */
  public void observeRedis(long redisTime, long askedAt) {
    redisOffset = Math.min(Math.max(redisOffset, redisTime - uptime()), redisTime - askedAt);
  }

  public long toRedis(long nodeTime) {
    return nodeTime + redisOffset;
  }

  public long fromRedis(long redisTime) {
    return redisTime - redisOffset;
  }
}
