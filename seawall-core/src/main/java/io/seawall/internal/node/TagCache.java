package io.seawall.internal.node;

import io.seawall.internal.cache.DefaultGuardedCache;
import io.seawall.internal.coherence.Tags;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.DependencyRules;
import io.seawall.internal.entry.Expiry;
import io.seawall.internal.load.BatchLoader;
import io.seawall.internal.value.TrustedClasses;
import io.seawall.internal.value.ValueSerializer;
import io.seawall.internal.warmup.Readiness;
import io.seawall.spi.CacheIntegration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The node's cache of {@link Tags}. It is only ever written, and is built when it is first needed.
 */
final class TagCache {
  private static final Expiry<String, String> NO_VALUES =
      new Expiry<>(1, null, 0, 0, 0, 0L, 0, CacheIntegration.NONE);

  private @Nullable DefaultGuardedCache<String, String> cache;

  synchronized DefaultGuardedCache<String, String> get(
      Function<CacheDefinition<String, String>, DefaultGuardedCache<String, String>> factory,
      Tags tags) {
    if (cache == null) {
      var settings =
          new CacheSettings<String, String>(
              Tags.CACHE,
              "",
              NO_VALUES,
              false,
              1,
              0,
              1,
              0,
              0,
              false,
              1,
              Tags.SOURCE_LAG,
              false,
              true,
              key -> true,
              null,
              CacheIntegration.NONE);
      cache =
          factory.apply(
              new CacheDefinition<>(
                  settings,
                  tags.keys(),
                  new ValueSerializer<>(String.class, null, List.of(), new TrustedClasses(), null),
                  BatchLoader.of(key -> null),
                  new DependencyRules<>(null, false, false, false, false),
                  new Readiness<>(null, null, false, 0)));
    }
    return cache;
  }
}
