package io.seawall.internal.engine;

import io.seawall.Origin;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.store.redis.ReadResult;
import org.jspecify.annotations.Nullable;

/** One key of a call: what each layer has learnt about it, and at last its result. */
final class KeyRead<K, V> {
  final K key;
  final CacheKey cacheKey;

  /** The key's name in the local tier. */
  final Object identity;

  /** The local tier's stamp from before Redis was asked. */
  int invalidationVersion;

  ReadResult found = ReadResult.UNREACHED;

  /** A value that may be used only if the source cannot answer. */
  @Nullable Entry<V> staleValue;

  Origin staleOrigin = Origin.LOCAL;

  /** Whether this caller should refresh the value that it was answered with. */
  boolean due;

  /** Whether no tier could answer, whatever happened next. */
  boolean missed;

  /** Whether the caller's transaction has written the key, or the cache is bypassed. */
  boolean sourceOnly;

  /** Whether the caller holds a connection and has waited long enough for another's load. */
  boolean waitExpired;

  /** Whether the result came from a transaction that has yet to commit. */
  boolean storeAfterCommit;

  @Nullable Result<V> result;

  /** How a request ended. */
  sealed interface Result<V> {}

  record Answered<V>(Entry<V> entry, Origin origin, boolean stale) implements Result<V> {}

  /**
   * With {@code sourceUnavailable}, a stand-in or the fallback may take the place of the failure.
   */
  record Failed<V>(Throwable cause, boolean sourceUnavailable) implements Result<V> {}

  KeyRead(K key, CacheKey cacheKey, Object identity) {
    this.key = key;
    this.cacheKey = cacheKey;
    this.identity = identity;
  }

  KeyRead<K, V> again() {
    return new KeyRead<>(key, cacheKey, identity);
  }

  boolean isPending() {
    return result == null;
  }
}
