package io.seawall.internal.engine;

import io.seawall.Origin;
import io.seawall.internal.model.CacheKey;
import io.seawall.internal.model.Entry;
import io.seawall.internal.remote.Found;
import org.jspecify.annotations.Nullable;

/** One key of a call: what each layer has learnt about it, and at last its result. */
final class Request<K, V> {
  final K key;
  final CacheKey cacheKey;

  /** The key's name in the local tier. */
  final Object identity;

  /** The local tier's stamp from before Redis was asked. */
  int stamp;

  Found found = Found.UNREACHED;

  /** A value that may be used only if the source cannot answer. */
  @Nullable Entry<V> standIn;

  Origin standInOrigin = Origin.LOCAL;

  /** Whether this caller should refresh the value that it was answered with. */
  boolean due;

  /** Whether no tier could answer, whatever happened next. */
  boolean missed;

  /** Whether the caller's transaction has written the key, or the cache is bypassed. */
  boolean sourceOnly;

  /** Whether the caller holds a connection and has waited long enough for another's load. */
  boolean impatient;

  /** Whether the result came from a transaction that has yet to commit. */
  boolean storeAfterCommit;

  @Nullable Result<V> result;

  /** How a request ended. */
  sealed interface Result<V> {}

  record Answered<V>(Entry<V> entry, Origin origin, boolean stale) implements Result<V> {}

  /** With {@code sourceAway}, a stand-in or the fallback may take the place of the failure. */
  record Failed<V>(Throwable cause, boolean sourceAway) implements Result<V> {}

  Request(K key, CacheKey cacheKey, Object identity) {
    this.key = key;
    this.cacheKey = cacheKey;
    this.identity = identity;
  }

  Request<K, V> again() {
    return new Request<>(key, cacheKey, identity);
  }

  boolean isOpen() {
    return result == null;
  }
}
