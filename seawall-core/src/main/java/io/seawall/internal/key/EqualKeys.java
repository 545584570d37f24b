package io.seawall.internal.key;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Looks among the recent keys of each class for two that are equal but have different parts, as
 * when {@code equals} ignores the order of a list.
 */
final class EqualKeys {
  private static final int MAX_KEYS_PER_CLASS = 10_000;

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

  private static final class RecentKeys {
    final ConcurrentMap<Seen, KeyParts> seen =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(MAX_KEYS_PER_CLASS)
            .expireAfterAccess(Duration.ofHours(1))
            .<Seen, KeyParts>build()
            .asMap();
    volatile boolean ambiguous;
  }

  private final ClassValue<RecentKeys> byClass =
      new ClassValue<>() {
        @Override
        protected RecentKeys computeValue(Class<?> type) {
          return new RecentKeys();
        }
      };
  private final Function<KeyParts, byte[]> encoder;

  /** Parts that are not equal still count as the same if {@code encoder} gives the same bytes. */
  EqualKeys(Function<KeyParts, byte[]> encoder) {
    this.encoder = encoder;
  }

  /** False for every key of the class, once there have been two such keys. */
  boolean isCanonical(Class<?> type, Object key, int hash, KeyParts parts) {
    RecentKeys recent = byClass.get(type);
    if (!recent.ambiguous) {
      KeyParts earlier = recent.seen.computeIfAbsent(new Seen(key, hash), first -> parts);
      if (!haveSameEncoding(earlier, parts)) {
        recent.ambiguous = true;
        recent.seen.clear();
      }
    }
    return !recent.ambiguous;
  }

  private boolean haveSameEncoding(KeyParts one, KeyParts other) {
    return one.kind().equals(other.kind())
        && (Arrays.deepEquals(one.parts().toArray(), other.parts().toArray())
            || Arrays.equals(encoder.apply(one), encoder.apply(other)));
  }
}
