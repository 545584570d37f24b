package io.seawall.internal.value;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/**
 * Weighs values that are kept by reference. Such a value may lead to a whole application, as a
 * lambda does through the service that made it. So an object counts only for the first value that
 * is seen to reach it.
 */
public final class SharedObjects {
  /** Services have few instances, so a few of each class are enough to recognise them. */
  private static final int REMEMBERED_PER_CLASS = 8;

  private static final int MAX_SIZE = 50_000;

  /** For an object, the identity hash of the first value that reached it. */
  private final ConcurrentMap<Object, Integer> owners =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .weakKeys()
          .maximumSize(MAX_SIZE)
          .<Object, Integer>build()
          .asMap();

  /** Like {@link HeapSize#of}, without what other values have reached. */
  public long ownSizeOf(@Nullable Object value, long limit) {
    Integer self = System.identityHashCode(value);
    Map<Class<?>, Integer> met = new HashMap<>();
    return HeapSize.of(
        value,
        limit,
        part -> {
          if (met.merge(part.getClass(), 1, Integer::sum) > REMEMBERED_PER_CLASS) {
            return true;
          }
          Integer owner = owners.putIfAbsent(part, self);
          return owner == null || owner.equals(self);
        });
  }
}
