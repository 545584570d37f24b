package io.seawall.internal.local;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.seawall.internal.entry.Watch;
import io.seawall.internal.entry.WriteTarget;

/**
 * The {@link Watch} of each target that an entry on this node depends on. A write breaks one watch,
 * however many entries share it. They find that out when they are next read.
 */
public final class Watches {
  private final Cache<Long, Watch> byTarget =
      Caffeine.newBuilder().executor(Runnable::run).weakValues().build();
  private volatile boolean used;

  /** While this stays the same, a local hit need not look at its entry's watches. */
  private volatile int breaks;

  public Watch of(WriteTarget target) {
    if (!used) {
      used = true;
    }
    return byTarget.get(target.id(), id -> new Watch());
  }

  /** Takes a {@link WriteTarget#id}, and tells whether it was watched. */
  public boolean onWrite(long id) {
    if (!used || !byTarget.asMap().containsKey(id)) {
      return false;
    }
    // Another write of the same target must not return before the watch is broken.
    byTarget
        .asMap()
        .computeIfPresent(
            id,
            (same, watch) -> {
              watch.onWrite();
              countBreak();
              return null;
            });
    return true;
  }

  int breaks() {
    return breaks;
  }

  private synchronized void countBreak() {
    breaks++;
  }
}
