package io.seawall.internal.model;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A decoded value with its deadlines.
 *
 * @param value null for "no such row"
 * @param copier makes each caller's own copy; null if callers get this very instance
 * @param size the value's encoded size in bytes
 */
public record Entry<V>(
    @Nullable V value, @Nullable UnaryOperator<V> copier, int size, Lifetime lifetime) {
  public static <V> Entry<V> absent(Lifetime lifetime) {
    return new Entry<>(null, null, 0, lifetime);
  }

  public boolean absent() {
    return value == null;
  }

  /** The value for one caller. */
  public @Nullable V handOut() {
    return copier == null || value == null ? value : copier.apply(value);
  }

  public Entry<V> with(Lifetime other) {
    return new Entry<>(value, copier, size, other);
  }
}
