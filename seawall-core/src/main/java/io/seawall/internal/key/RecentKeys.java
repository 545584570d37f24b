package io.seawall.internal.key;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.lang.ref.SoftReference;
import java.time.Duration;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Remembers something about the recent keys of each class, without keeping a class loader alive. A
 * table belongs to its class and is collected with it. The reference is soft for the case of a
 * longer-lived class, such as the JDK's, whose keys hold the application's objects.
 */
final class RecentKeys<V> {
  private final int maxPerClass;
  private final ClassValue<AtomicReference<@Nullable SoftReference<ConcurrentMap<Object, V>>>>
      byClass =
          new ClassValue<>() {
            @Override
            protected AtomicReference<@Nullable SoftReference<ConcurrentMap<Object, V>>>
                computeValue(Class<?> type) {
              return new AtomicReference<>();
            }
          };

  RecentKeys(int maxPerClass) {
    this.maxPerClass = maxPerClass;
  }

  /** Any entry may be gone by the next call. */
  ConcurrentMap<Object, V> of(Class<?> type) {
    var holder = byClass.get(type);
    while (true) {
      SoftReference<ConcurrentMap<Object, V>> held = holder.get();
      ConcurrentMap<Object, V> table = held == null ? null : held.get();
      if (table != null) {
        return table;
      }
      table =
          Caffeine.newBuilder()
              .executor(Runnable::run)
              .maximumSize(maxPerClass)
              .expireAfterAccess(Duration.ofHours(1))
              .<Object, V>build()
              .asMap();
      if (holder.compareAndSet(held, new SoftReference<>(table))) {
        return table;
      }
    }
  }
}
