package io.seawall.internal.codec;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * Watches the recent keys of one class for two that are equal and yet have different parts, as when
 * {@code equals} ignores the order of a list.
 */
final class EqualKeys {
  private static final int MOST_KEPT = 10_000;
  private static final ClassValue<EqualKeys> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected EqualKeys computeValue(Class<?> type) {
          return new EqualKeys();
        }
      };

  /** The hash is the original's, since a copy may lack the field that remembers it. */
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

  private final ConcurrentMap<Seen, KeyParts> seen =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumSize(MOST_KEPT)
          .expireAfterAccess(Duration.ofHours(1))
          .<Seen, KeyParts>build()
          .asMap();
  private volatile boolean ambiguous;

  private EqualKeys() {}

  static EqualKeys of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  /** False for every key of the class, once there have been two such keys. */
  boolean isCanonical(Object key, int hash, KeyParts parts) {
    if (!ambiguous) {
      KeyParts earlier = seen.computeIfAbsent(new Seen(key, hash), first -> parts);
      if (!areWrittenAlike(earlier, parts)) {
        ambiguous = true;
        seen.clear();
      }
    }
    return !ambiguous;
  }

  private static boolean areWrittenAlike(KeyParts one, KeyParts other) {
    return one.kind().equals(other.kind())
        && (Arrays.deepEquals(one.parts().toArray(), other.parts().toArray())
            || Arrays.equals(textOf(one), textOf(other)));
  }

  private static byte[] textOf(KeyParts key) {
    return KeyWriter.of(key.parts(), KeyText.LARGEST_LIMIT).toBytes();
  }
}
