package io.seawall.internal.filter;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.key.KeyCodec;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Rejects keys that have no row, by the user's key check and the Bloom filter. It allocates
 * nothing.
 *
 * @param confirmsRejections whether the filter is asked later, once the node has caught up with the
 *     log
 */
public record KeyAdmission<K>(
    Predicate<? super K> validKeys,
    KeyCodec<K> keys,
    @Nullable KeyFilter filter,
    boolean confirmsRejections) {

  public boolean isValid(K key) {
    return validKeys.test(key);
  }

  public boolean passesFilter(K key) {
    return filter == null
        || confirmsRejections
        || !covers(filter, keys.tenant())
        || !keys.hasOneFingerprint(key)
        || filter.admits(keys.fingerprint(key));
  }

  public boolean passesConfirmedFilter(CacheKey key) {
    return filter == null
        || key.isLocal()
        || !key.isCanonical()
        || filter.admits(key.fingerprint());
  }

  /** Whether the filter would reject the key. Unlike {@link #passesFilter}, it counts nothing. */
  public boolean isFilteredOut(KeyRef<K> key) {
    return filter != null && covers(filter, key.tenant()) && filter.rulesOut(key.fingerprint());
  }

  /** Lets the filter check itself against the source. */
  public void onLoad(KeyRef<K> key, boolean exists) {
    if (filter != null && covers(filter, key.tenant())) {
      filter.noteLoad(key.fingerprint(), exists);
    }
  }

  /** This node is about to clear the cache. */
  public void onClear() {
    if (filter != null) {
      filter.clearedHere();
    }
  }

  private boolean covers(KeyFilter present, @Nullable String tenant) {
    return tenant == null
        ? keys.wasScanned(null, any -> false)
        : keys.wasScanned(tenant, present::rulesOut);
  }
}
