package io.seawall.internal.node;

import io.seawall.internal.cache.DefaultGuardedCache;
import io.seawall.internal.coherence.Tags;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.DependencyRules;
import io.seawall.internal.load.BatchLoader;
import io.seawall.internal.value.TrustedClasses;
import io.seawall.internal.value.ValueSerializer;
import io.seawall.internal.warmup.Readiness;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The node's cache of {@link Tags}. It is only ever written, and is built when it is first needed.
 */
final class TagCache {
  private @Nullable DefaultGuardedCache<String, String> cache;

  synchronized DefaultGuardedCache<String, String> get(
      Function<CacheDefinition<String, String>, DefaultGuardedCache<String, String>> factory,
      Tags tags) {
    if (cache == null) {
      cache =
          factory.apply(
              new CacheDefinition<>(
                  CacheSettings.withoutValues(Tags.CACHE, Tags.SOURCE_LAG),
                  tags.keys(),
                  new ValueSerializer<>(String.class, null, List.of(), new TrustedClasses(), null),
                  BatchLoader.of(key -> null),
                  new DependencyRules<>(null, false, false, false, false),
                  new Readiness<>(null, null, false, 0)));
    }
    return cache;
  }
}
