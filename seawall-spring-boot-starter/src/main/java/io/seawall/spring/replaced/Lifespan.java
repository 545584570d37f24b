package io.seawall.spring.replaced;

import java.time.Duration;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * How long a cache keeps its entries. With both parts the shorter applies, and with neither it
 * keeps them for ever.
 *
 * @param perEntry takes a key and a value, and gives null for "for ever"
 */
public record Lifespan(
    @Nullable Duration fixed,
    @Nullable BiFunction<Object, @Nullable Object, @Nullable Duration> perEntry) {
  public static final Lifespan UNLIMITED = new Lifespan(null, null);

  public static Lifespan of(@Nullable Duration fixed) {
    return new Lifespan(fixed, null);
  }

  /** Null for "for ever". An entry whose life cannot be told is not kept. */
  public @Nullable Duration ofEntry(Object key, @Nullable Object value) {
    try {
      Duration life = perEntry == null ? null : perEntry.apply(key, value);
      return shorter(fixed, life);
    } catch (RuntimeException needsTheOriginalKey) {
      return Duration.ZERO;
    }
  }

  /** Null stands for "for ever". */
  public static @Nullable Duration shorter(@Nullable Duration one, @Nullable Duration other) {
    return one == null || (other != null && other.compareTo(one) < 0) ? other : one;
  }
}
