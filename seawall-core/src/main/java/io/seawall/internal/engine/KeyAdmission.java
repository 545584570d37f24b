package io.seawall.internal.engine;

import io.seawall.internal.filter.KeyFilter;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns away keys that have no row, before anything is encoded, allocated or asked. */
final class KeyAdmission<K> {
  private final CacheComponents<K, ?> cache;
  private final Predicate<? super K> validKeys;
  private final @Nullable KeyFilter filter;

  KeyAdmission(CacheComponents<K, ?> cache) {
    this.cache = cache;
    validKeys = cache.settings.validKeys();
    filter = cache.filter;
  }

  boolean isValid(K key) {
    boolean valid = validKeys.test(key);
    if (!valid) {
      cache.counters.invalidKeys.increment();
    }
    return valid;
  }

  boolean admits(K key) {
    return isValid(key)
        && (filter == null
            || !cache.keys.hasOneFingerprint(key)
            || filter.admits(cache.keys.fingerprint(key)));
  }
}
