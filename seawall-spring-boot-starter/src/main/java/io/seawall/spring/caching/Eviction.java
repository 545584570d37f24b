package io.seawall.spring.caching;

import io.seawall.spi.WriteIntent;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Entries that a call drops. It can be announced before the call, and repeated after a commit. */
public interface Eviction {
  /** With {@code now}, a transaction evicts before its commit as well. */
  void run(boolean now);

  CompletableFuture<?> runAsync();

  WriteIntent intend();

  /** Whether a call with an asynchronous result may wait for it on this thread. */
  boolean mayBlockThisThread();

  /** Whether it drops the entry. */
  boolean reaches(LoadTarget entry);

  /** Some keys of a cache. */
  record OfKeys(ServedCache cache, Set<Object> keys) implements Eviction {
    @Override
    public void run(boolean now) {
      if (now) {
        keys.forEach(cache.guarded()::invalidateNow);
      } else {
        cache.guarded().invalidateAll(keys);
      }
    }

    @Override
    public CompletableFuture<?> runAsync() {
      return CompletableFuture.allOf(
          keys.stream().map(cache.guarded()::invalidateAsync).toArray(CompletableFuture<?>[]::new));
    }

    @Override
    public WriteIntent intend() {
      return cache.guarded().intend(keys);
    }

    @Override
    public boolean mayBlockThisThread() {
      return cache.mayBlockThisThread();
    }

    @Override
    public boolean reaches(LoadTarget entry) {
      return entry.cache() == cache && keys.contains(entry.key());
    }
  }

  /** All of a cache. */
  record OfCache(ServedCache cache) implements Eviction {
    @Override
    public void run(boolean now) {
      if (now) {
        cache.guarded().clearNow();
      } else {
        cache.guarded().clear();
      }
    }

    @Override
    public CompletableFuture<?> runAsync() {
      return cache.guarded().clearAsync();
    }

    @Override
    public WriteIntent intend() {
      return cache.guarded().intendClear();
    }

    @Override
    public boolean mayBlockThisThread() {
      return cache.mayBlockThisThread();
    }

    @Override
    public boolean reaches(LoadTarget entry) {
      return entry.cache() == cache;
    }
  }
}
