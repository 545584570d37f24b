package io.seawall.internal.value;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.seawall.internal.entry.Entry;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * Weighs an entry's value in bytes of heap. A decoded value owns all that it reaches. One that is
 * kept by reference may lead to a whole application, as a lambda does through the service that made
 * it. There an object counts only for the first value that is seen to reach it.
 */
public final class EntryWeigher {
  /** Services have few instances, so a few of each class are enough to recognise them. */
  private static final int REMEMBERED_PER_CLASS = 8;

  private static final int MAX_REMEMBERED = 50_000;

  /** For an object, the identity hash of the first value that reached it. */
  private static final ConcurrentMap<Object, Integer> OWNERS =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .weakKeys()
          .maximumSize(MAX_REMEMBERED)
          .<Object, Integer>build()
          .asMap();

  private EntryWeigher() {}

  /** Stops counting once the result is over the limit. */
  public static long weigh(Entry<?> entry, long limit) {
    if (entry.absent()) {
      return 0;
    }
    // A closed class may hide data that its encoding shows.
    return entry.size() > 0
        ? Math.max(entry.size(), HeapSize.of(entry.ownValue(), limit))
        : withoutSharedParts(entry.ownValue(), limit);
  }

  private static long withoutSharedParts(@Nullable Object value, long limit) {
    Integer self = System.identityHashCode(value);
    Map<Class<?>, Integer> met = new HashMap<>();
    return HeapSize.of(
        value,
        limit,
        part -> {
          if (met.merge(part.getClass(), 1, Integer::sum) > REMEMBERED_PER_CLASS) {
            return true;
          }
          Integer owner = OWNERS.putIfAbsent(part, self);
          return owner == null || owner.equals(self);
        });
  }
}
