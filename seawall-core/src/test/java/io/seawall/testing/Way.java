package io.seawall.testing;

import io.seawall.GuardedCache;
import io.seawall.internal.concurrent.Futures;
import java.util.List;
import java.util.concurrent.CompletionException;

/** The three kinds of read, which must behave alike. */
public enum Way {
  BLOCKING,
  BULK,
  ASYNC;

  public <K, V> V read(GuardedCache<K, V> cache, K key) {
    return switch (this) {
      case BLOCKING -> cache.get(key);
      case BULK -> cache.getAll(List.of(key)).get(key);
      case ASYNC -> {
        try {
          yield cache.getAsync(key).join();
        } catch (CompletionException e) {
          if (Futures.unwrap(e) instanceof Error error) {
            throw error;
          }
          throw (RuntimeException) Futures.unwrap(e);
        }
      }
    };
  }
}
