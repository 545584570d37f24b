package io.seawall.spring.caching;

import io.seawall.spi.WriteIntent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How Spring's writes reach a guarded cache. These wait for Redis. */
public class Writes {
  /** Writes through {@code Cache}, whose value is taken to be as new as the call. */
  public static final Writes DIRECT =
      new Writes() {
        @Override
        Duration age() {
          return Duration.ZERO;
        }

        @Override
        void restart() {}
      };

  final List<Eviction> expected = new ArrayList<>(0);

  private volatile long startedAt = System.nanoTime();

  /**
   * Whether a put stores what a {@code @Cacheable} method has read, so that nothing has changed.
   */
  boolean isFill() {
    return false;
  }

  /** The same way of writing, for the results of a {@code @Cacheable} method that Spring runs. */
  public final Writes forFills() {
    Writes writes = this;
    return new Writes() {
      @Override
      boolean isFill() {
        return true;
      }

      @Override
      void put(ServedCache cache, Object key, @Nullable Object value, List<String> tags) {
        if (tags.isEmpty()) {
          writes.fill(cache, key, value);
        } else {
          writes.put(cache, key, value, tags);
        }
      }
    };
  }

  void put(ServedCache cache, Object key, @Nullable Object value, List<String> tags) {
    cache.run(it -> it.putLasting(key, value, this::age, tags));
  }

  /** For a key that may equal keys with other names. */
  void clearAndPut(ServedCache cache, Object key, @Nullable Object value, List<String> tags) {
    cache.run(it -> it.clearAndPutLasting(key, value, this::age, tags));
  }

  void fill(ServedCache cache, Object key, @Nullable Object value) {
    cache.run(it -> it.put(key, value));
  }

  /** With {@code now}, a transaction evicts before its commit as well. */
  final void evict(Eviction eviction, boolean now) {
    send(eviction, now);
    // Only then is the method still to come.
    if (now) {
      restart();
    }
  }

  void send(Eviction eviction, boolean now) {
    eviction.run(now);
  }

  /** Notes what the call will evict or replace once its method has succeeded. */
  public final void expect(Eviction eviction) {
    expected.add(eviction);
  }

  /** Opens the write intents for that. The method may run once they are recorded. */
  public WriteIntent intendExpected() {
    return OpenIntents.of(expected, true);
  }

  /** For how long the method has been making its value. */
  Duration age() {
    return Duration.ofNanos(System.nanoTime() - startedAt);
  }

  /** The call's own earlier write is no race for its put. */
  void restart() {
    startedAt = System.nanoTime();
  }
}
