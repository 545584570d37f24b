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
  private static final ConcurrentMap<Object, LocalId> BY_EQUALS =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumSize(MAX_SIZE)
          .<Object, LocalId>build()
          .asMap();

  /** The same for equal objects. */
  static LocalId of(Object object) {
    return (Types.hasOwnEquals(object.getClass()) ? BY_EQUALS : BY_IDENTITY)
        .computeIfAbsent(object, first -> new LocalId(LAST.incrementAndGet()));
  }
}
