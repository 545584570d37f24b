package io.seawall.internal.model;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A decoded value with its deadlines.
 *
 * @param value null for "no such row"
 * @param shared whether callers get this very instance; if not, each gets a copy
 * @param size the value's encoded size in bytes
 * @param encoded the bytes to decode for each caller, kept only if the value cannot be copied
 */
public record Entry<V>(
    @Nullable V value, boolean shared, int size, Lifetime lifetime, @Nullable ByteBuffer encoded) {
  public Entry(@Nullable V value, boolean shared, int size, Lifetime lifetime) {
    this(value, shared, size, lifetime, null);
  }

  public boolean absent() {
    return value == null;
  }

  public Entry<V> with(Lifetime other) {
    return new Entry<>(value, shared, size, other, encoded);
  }
}
