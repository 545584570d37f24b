package io.seawall.internal.node;

import io.seawall.internal.cache.CacheWriter;
import io.seawall.internal.coherence.CacheDependencies;
import io.seawall.internal.coherence.CoherenceRegistry;
import io.seawall.internal.coherence.DependencyChecker;
import io.seawall.internal.coherence.Tags;
import io.seawall.internal.key.KeySpace;
import io.seawall.internal.load.ReadTracking;
import io.seawall.internal.store.SharedStore;
import io.seawall.internal.store.Stamps;
import io.seawall.internal.store.redis.RedisLink;
import io.seawall.internal.store.redis.RedisStamps;
import io.seawall.internal.time.NodeClock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all caches of a node share for tags, tenants and dependencies on reads. */
record DependencyParts(
    Tags tags,
    DependencyChecker checker,
    ReadTracking tracking,
    Supplier<CacheWriter<String, String>> tagWriter) {
  static DependencyParts of(
      KeySpace keySpace,
      @Nullable RedisLink link,
      CoherenceRegistry coherence,
      NodeClock clock,
      Supplier<CacheWriter<String, String>> tagWriter) {
    Stamps stamps =
        link == null ? Stamps.NONE : new RedisStamps(link.commands(), keySpace.idOf(Tags.CACHE));
    return new DependencyParts(
        new Tags(keySpace),
        new DependencyChecker(stamps, coherence, clock),
        new ReadTracking(),
        tagWriter);
  }

  <K, V> CacheDependencies<K, V> forCache(CacheDefinition<K, V> definition, SharedStore store) {
    if (definition.dependencies().onReads()) {
      tracking.activate();
    }
    return new CacheDependencies<>(
        definition.settings(), definition.dependencies(), tags, checker, store);
  }
}
