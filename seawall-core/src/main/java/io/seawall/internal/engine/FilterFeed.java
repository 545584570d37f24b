package io.seawall.internal.engine;

import io.seawall.internal.entry.LogPosition;
import io.seawall.internal.filter.ChangeFeed;
import io.seawall.internal.filter.FilterRules;
import io.seawall.internal.filter.FilterStore;
import io.seawall.internal.filter.KeyFilter;
import io.seawall.internal.store.redis.ChangeLog;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;

/** The change log, as one cache's filter needs it. */
record FilterFeed(CacheComponents<?, ?> cache, ChangeLog log) implements ChangeFeed {
  static KeyFilter filterOf(CacheComponents<?, ?> cache, FilterRules rules) {
    Node node = cache.node;
    String name = cache.settings.name();
    KeyFilter.Sharing sharing =
        node.link == null
            ? null
            : new KeyFilter.Sharing(
                new FilterStore(node.link.shared.redis(), node.keySpace, name, rules),
                new FilterFeed(cache, node.link.log));
    return new KeyFilter(
        name, rules, cache.settings.sourceLag(), node.clock, sharing, node.threads.filters);
  }

  @Override
  public long lag() {
    return log.lag();
  }

  @Override
  public long generation() {
    return log.generationOf(cache.id);
  }

  @Override
  public LogPosition position() {
    return log.position();
  }

  @Override
  public CompletableFuture<Boolean> replay(LogPosition from, LongConsumer onWrite) {
    // This node's own writes are not in the log at once, and it does not hear of them from there.
    for (RecentWrites.Write write : cache.node.journal.writes()) {
      if (write.cache == cache) {
        onWrite.accept(write.key.fingerprint());
      }
    }
    return log.replay(cache.id, from, onWrite);
  }

  @Override
  public boolean hasUnsentWrites() {
    return cache.node.debts.count() > 0;
  }
}
