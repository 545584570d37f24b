package io.seawall.internal.key;

import java.util.Arrays;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Looks among the recent keys of each class for two that are equal but have different parts. */
final class EqualKeys {
  private static final int MAX_KEYS_PER_CLASS = 10_000;

  /**
   * The first that this node has seen of some equal keys.
   *
   * @param values those of its fields
   * @param loose whether a copy with other parts was still equal to it
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record First(KeyParts parts, @Nullable Object[] values, boolean loose) {}

  /** The hash is the original's, since a copy may lack the field that caches it. */
  private record Seen(Object key, int hash) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Seen seen && hash == seen.hash && key.equals(seen.key);
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  private final RecentKeys<First> recent = new RecentKeys<>(MAX_KEYS_PER_CLASS);
  private final ClassValue<AtomicBoolean> ambiguous =
      new ClassValue<>() {
        @Override
        protected AtomicBoolean computeValue(Class<?> type) {
          return new AtomicBoolean();
        }
      };
  private final Function<KeyParts, byte[]> encoder;

  /** Parts that are not equal still count as the same if {@code encoder} gives the same bytes. */
  EqualKeys(Function<KeyParts, byte[]> encoder) {
    this.encoder = encoder;
  }

  /** Asks {@code own} if there is no earlier one. */
  First firstEqualTo(Class<?> type, Object key, int hash, Supplier<First> own) {
    ConcurrentMap<Object, First> table = recent.of(type);
    Seen seen = new Seen(key, hash);
    First first = table.get(seen);
    if (first != null) {
      return first;
    }
    // Not under the table's lock, since it runs the application's code.
    First made = own.get();
    first = table.putIfAbsent(seen, made);
    return first != null ? first : made;
  }

  /** False for every key of the class, once one has had other parts than the first like it. */
  boolean isCanonical(Class<?> type, First first, KeyParts parts) {
    AtomicBoolean found = ambiguous.get(type);
    if (!found.get() && !haveSameEncoding(first.parts(), parts)) {
      found.set(true);
    }
    return !found.get();
  }

  boolean haveSameEncoding(KeyParts one, KeyParts other) {
    return one.kind().equals(other.kind())
        && (Arrays.deepEquals(one.parts().toArray(), other.parts().toArray())
            || Arrays.equals(encoder.apply(one), encoder.apply(other)));
  }
}
