package io.seawall.internal.entry;

import io.seawall.internal.time.NodeClock;
import io.seawall.spi.CacheIntegration;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A cache's rules for how long entries live. Spans are in milliseconds.
 *
 * <pre>
 * storedAt ------ refreshAt --- expiresAt ------ servedUntil ------ keepUntil
 *     fresh       fresh, due    stale, answered   stale, only when the source fails
 * </pre>
 *
 * @param ttl the greatest life; {@link NodeClock#FOREVER} when {@code ttlOf} decides
 * @param staleIfError null for the default, which follows the life
 */
public record Expiry<K, V>(
    long ttl,
    @Nullable BiFunction<? super K, ? super V, Duration> ttlOf,
    double jitter,
    double refreshAhead,
    long staleWhileRevalidate,
    @Nullable Long staleIfError,
    long absentTtl,
    CacheIntegration integration) {
  private static final long DEFAULT_STALE_LIMIT = Duration.ofMinutes(5).toMillis();

  /** A duration in milliseconds, at most {@link NodeClock#FOREVER}. */
  public static long millis(Duration duration) {
    return duration.toSeconds() < NodeClock.FOREVER / 1000
        ? duration.toMillis()
        : NodeClock.FOREVER;
  }

  /** The lifetime of a value, or of an absent marker, that is stored now. */
  public Lifetime begin(K key, @Nullable V value, long now) {
    return lifetime(key, value, now, jitter * ThreadLocalRandom.current().nextDouble(), false);
  }

  /**
   * The same for a value that no loader may be able to bring back, so that it is kept to the end.
   */
  public Lifetime beginLasting(K key, @Nullable V value, long now) {
    return lifetime(key, value, now, 0, true);
  }

  /** Holds an entry that another node stored to this node's rules, where those are stricter. */
  public Lifetime adopt(Lifetime stored, boolean absent) {
    long life = absent ? absentTtl : ttl;
    long expiresAt = Math.min(stored.expiresAt(), stored.storedAt() + life);
    long keepUntil = Math.min(stored.keepUntil(), expiresAt + staleSpan(life));
    return new Lifetime(stored.storedAt(), expiresAt, keepUntil, stored.skipsRefresh());
  }

  public long refreshAt(Lifetime lifetime) {
    long life = lifetime.expiresAt() - lifetime.storedAt();
    return lifetime.expiresAt() - (lifetime.skipsRefresh() ? 0 : (long) (life * refreshAhead));
  }

  public long servedUntil(Lifetime lifetime) {
    return Math.min(lifetime.keepUntil(), lifetime.expiresAt() + staleWhileRevalidate);
  }

  private Lifetime lifetime(K key, @Nullable V value, long now, double cut, boolean skipsRefresh) {
    long life = value == null ? absentTtl : lifeOf(key, value);
    Duration limit = integration.longestLife(key, value);
    life = limit == null ? life : Math.min(life, millis(limit));
    long expiresAt = now + life - (long) (life * cut);
    return new Lifetime(
        now, expiresAt, expiresAt + (value == null ? 0 : staleSpan(life)), skipsRefresh);
  }

  private long staleSpan(long life) {
    long ifError = staleIfError != null ? staleIfError : Math.min(life, DEFAULT_STALE_LIMIT);
    return Math.max(ifError, staleWhileRevalidate);
  }

  private long lifeOf(K key, V value) {
    if (ttlOf == null) {
      return ttl;
    }
    Duration life = ttlOf.apply(key, value);
    if (life == null || life.isNegative()) {
      throw new IllegalArgumentException("The ttl function must return zero or more, not " + life);
    }
    return Math.min(ttl, millis(life));
  }
}
