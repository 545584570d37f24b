package io.seawall.internal.node;

import io.seawall.internal.coherence.Coherence;
import io.seawall.internal.coherence.CoherenceRegistry;
import io.seawall.internal.entry.LogPosition;
import io.seawall.internal.filter.ChangeFeed;
import io.seawall.internal.store.redis.ChangeLog;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;

/** The change log, as one cache's filter needs it. */
record FilterFeed(ChangeLog log, Coherence<?> cache, CoherenceRegistry node) implements ChangeFeed {

  @Override
  public long lag() {
    return log.lag();
  }

  @Override
  public long generation() {
    return log.generationOf(cache.id());
  }

  @Override
  public LogPosition position() {
    return log.position();
  }

  @Override
  public CompletableFuture<Boolean> replay(LogPosition from, LongConsumer onWrite) {
    // This node's own writes reach the log only after a delay, and it does not receive them from
    // there.
    cache.recentOwnWrites().forEach(onWrite);
    return log.replay(cache.id(), from, onWrite);
  }

  @Override
  public boolean hasUnsentWrites() {
    return node.pendingInvalidations() > 0;
  }
}
