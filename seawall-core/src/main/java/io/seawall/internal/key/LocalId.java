package io.seawall.internal.key;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.seawall.internal.reflect.Types;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Represents, in a key, an object whose content cannot be encoded. It means something only in this
 * JVM, so the key's entry stays on its node.
 */
record LocalId(long number) {
  /** An object that has lost its number gets a new one, which costs a miss. */
  private static final int MAX_SIZE = 100_000;

  private static final AtomicLong LAST = new AtomicLong();
  private static final ConcurrentMap<Object, LocalId> BY_IDENTITY =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .weakKeys()
          .maximumSize(MAX_SIZE)
          .<Object, LocalId>build()
          .asMap();
  private static final RecentKeys<LocalId> BY_EQUALS = new RecentKeys<>(MAX_SIZE);

  /** The same for equal objects of one class. */
  static LocalId of(Object object) {
    Class<?> type = object.getClass();
    return (Types.hasOwnEquals(type) ? BY_EQUALS.of(type) : BY_IDENTITY)
        .computeIfAbsent(object, first -> new LocalId(LAST.incrementAndGet()));
  }
}
