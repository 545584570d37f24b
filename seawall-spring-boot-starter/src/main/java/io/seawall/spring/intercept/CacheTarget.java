package io.seawall.spring.intercept;

import io.seawall.spring.caching.ServedCache;
import java.util.List;

/** A cache that a call reads, under one annotation's key. */
record CacheTarget(ServedCache cache, Object key, Operation operation) {
  /** Whether one of the others concerns the same entry. */
  boolean isAmong(List<CacheTarget> others) {
    for (CacheTarget other : others) {
      if (other.cache == cache && other.key.equals(key)) {
        return true;
      }
    }
    return false;
  }
}
