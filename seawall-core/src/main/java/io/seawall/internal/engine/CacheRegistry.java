package io.seawall.internal.engine;

import io.seawall.internal.entry.WriteListener;
import io.seawall.internal.filter.KeyFilter;
import io.seawall.internal.store.redis.ChangeLog;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** A node's caches, by the ids that the change log knows them by. */
final class CacheRegistry implements ChangeLog.Listener {
  private final Map<Long, CacheComponents<?, ?>> byId = new ConcurrentHashMap<>();

  final PeerWrites hearsay = new PeerWrites();
  private final List<KeyFilter> filters = new CopyOnWriteArrayList<>();

  void add(CacheComponents<?, ?> cache) {
    if (byId.putIfAbsent(cache.id, cache) != null) {
      throw new IllegalStateException(
          "This Seawall already has a cache named '%s'. Share that instance, or choose another name."
              .formatted(cache.settings.name()));
    }
    if (cache.filter != null) {
      filters.add(cache.filter);
    }
  }

  Stream<CacheComponents<?, ?>> writing() {
    return byId.values().stream().filter(cache -> cache.writesUnderWay.get() > 0);
  }

  List<KeyFilter> filters() {
    return filters;
  }

  @Override
  public void changed(long cacheId, long fingerprint) {
    CacheComponents<?, ?> cache = byId.get(cacheId);
    if (cache != null) {
      hearsay.note(cache, fingerprint, cache.clock.now());
      for (WriteListener listener : cache.peerListeners) {
        listener.written(fingerprint);
      }
      cache.forget(fingerprint);
    }
  }

  @Override
  public void cleared(long cacheId) {
    CacheComponents<?, ?> cache = byId.get(cacheId);
    if (cache != null) {
      hearsay.note(cache, cacheId, Objects.requireNonNull(cache.remote).clearedAt());
      cache.peerListeners.forEach(WriteListener::lostTrack);
      cache.forgetAll();
    }
  }

  @Override
  public void lostTrack() {
    for (CacheComponents<?, ?> cache : byId.values()) {
      cache.peerListeners.forEach(WriteListener::lostTrack);
      cache.distrustAll();
    }
  }
}
