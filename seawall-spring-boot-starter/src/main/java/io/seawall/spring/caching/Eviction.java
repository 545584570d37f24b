package io.seawall.spring.caching;

import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.spi.IntegratedCache;
import io.seawall.spi.TenantBinding;
import io.seawall.spi.WriteIntent;
import io.seawall.spring.support.EventLoops;
import java.util.List;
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
        cache.run(it -> it.invalidateAllNow(keys));
      } else {
        cache.run(it -> it.invalidateAll(keys));
      }
    }

    @Override
    public CompletableFuture<?> runAsync() {
      return cache.call(it -> it.invalidateAllAsync(keys));
    }

    @Override
    public WriteIntent intend() {
      return cache.call(it -> it.intend(keys));
    }

    @Override
    public boolean mayBlockThisThread() {
      return cache.mayBlockThisThread();
    }

    @Override
    public boolean reaches(LoadTarget entry) {
      return entry.cache().hasSameEntriesAs(cache) && keys.contains(entry.key());
    }
  }

  /** All of a cache. */
  record OfCache(ServedCache cache) implements Eviction {
    @Override
    public void run(boolean now) {
      cache.run(now ? GuardedCache::clearNow : GuardedCache::clear);
    }

    @Override
    public CompletableFuture<?> runAsync() {
      return cache.call(GuardedCache::clearAsync);
    }

    @Override
    public WriteIntent intend() {
      return cache.call(IntegratedCache::intendClear);
    }

    @Override
    public boolean mayBlockThisThread() {
      return cache.mayBlockThisThread();
    }

    @Override
    public boolean reaches(LoadTarget entry) {
      return entry.cache().hasSameEntriesAs(cache);
    }
  }

  /** Whatever has one of some tags, in any cache. */
  record OfTags(Seawall seawall, TenantBinding tenant, List<String> tags) implements Eviction {
    @Override
    public void run(boolean now) {
      tenant.around(() -> seawall.invalidateTags(tags));
    }

    @Override
    public CompletableFuture<?> runAsync() {
      return tenant.around(() -> seawall.invalidateTagsAsync(tags));
    }

    @Override
    public WriteIntent intend() {
      return tenant.around(() -> seawall.intendTags(tags));
    }

    @Override
    public boolean mayBlockThisThread() {
      return !EventLoops.isCurrentThread();
    }

    @Override
    public boolean reaches(LoadTarget entry) {
      return false;
    }
  }
}
