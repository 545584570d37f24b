package io.seawall.spring.config;

import io.seawall.CacheBuilder;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.util.unit.DataSize;

/**
 * The settings of a cache. What is not set falls to {@code seawall.defaults}.
 *
 * @param ttl Greatest age of a value while the source answers. The default is
 *     spring.cache.redis.time-to-live, else 30 minutes.
 * @param jitter Each life is shortened by a random share up to this. The default is 0.25.
 * @param refreshAhead In this last share of a life, one caller refreshes while the others read on.
 *     The default is 0.2.
 * @param backgroundRefresh Whether to refresh on another thread. Only for methods that need nothing
 *     from their caller's thread.
 * @param loadOnAnyThread Whether methods that return a future or a reactive type need nothing from
 *     their caller's thread. Then no caller of theirs waits for Redis or for a permit.
 * @param staleWhileRevalidate Logical expiry. For this long past its life a value is served while
 *     it is refreshed on another thread. A duration, or "forever". Off by default.
 * @param staleIfError How long past its life a value may stand in for a failing source. The default
 *     is the ttl, at most 5 minutes.
 * @param absentTtl Life of a null or empty result. The default is the ttl, at most a minute.
 * @param localTtl How long a node trusts its own copy. The default is a minute.
 * @param localSize Most values in each node's memory. The default is 10000, and 0 turns the local
 *     tier off.
 * @param localBytes Most bytes that those values may have when encoded. The default is 32MB.
 * @param maxWait Longest wait for another caller's load or for a permit. By default it is 5 seconds
 *     for a permit, and a load is awaited until it ends.
 * @param loadTimeout After this a load loses its key and its permit. The default is 30 seconds.
 * @param sourceLag How long after a write the source may still show the older row. The default is 5
 *     seconds.
 * @param readsPrimary Whether the cache's methods read no replica. A written key is then loaded
 *     once, and not again after the source-lag.
 * @param readyTimeout How long readiness waits for the filter and the warm-up. The default is a
 *     minute.
 * @param warmUpHotKeys Whether a new node copies the fleet's hot keys from Redis into its memory.
 * @param shareValues Whether to hand all callers one instance even when it is mutable.
 * @param strict Whether to keep no local tier and serve nothing stale.
 * @param dependsOnReads Whether to drop an entry when a key that its method read from a cache is
 *     written.
 * @param sharedByTenants Whether all tenants share the entries.
 * @param source Name under seawall.sources whose limits the loads count against.
 * @param allowTypes Classes or packages that may appear where a value's type is open, besides the
 *     application's own.
 */
public record CacheProperties(
    @Nullable Duration ttl,
    @Nullable Double jitter,
    @Nullable Double refreshAhead,
    @Nullable Boolean backgroundRefresh,
    @Nullable Boolean loadOnAnyThread,
    @Nullable String staleWhileRevalidate,
    @Nullable Duration staleIfError,
    @Nullable Duration absentTtl,
    @Nullable Duration localTtl,
    @Nullable Long localSize,
    @Nullable DataSize localBytes,
    @Nullable Duration maxWait,
    @Nullable Duration loadTimeout,
    @Nullable Duration sourceLag,
    @Nullable Boolean readsPrimary,
    @Nullable Duration readyTimeout,
    @Nullable Boolean warmUpHotKeys,
    @Nullable Boolean shareValues,
    @Nullable Boolean strict,
    @Nullable Boolean dependsOnReads,
    @Nullable Boolean sharedByTenants,
    @Nullable String source,
    @Nullable List<String> allowTypes) {

  /** The settings that {@code strict} leaves alone. */
  void applyCommon(Section section, CacheBuilder<?, ?> cache) {
    section.set("ttl", ttl, cache::ttl);
    section.set("jitter", jitter, cache::jitter);
    section.set("refresh-ahead", refreshAhead, cache::refreshAhead);
    section.set("background-refresh", backgroundRefresh, cache::backgroundRefresh);
    section.set("absent-ttl", absentTtl, cache::absentTtl);
    section.set("local-ttl", localTtl, cache::localTtl);
    section.set("local-bytes", localBytes, size -> cache.localBytes(size.toBytes()));
    section.set("max-wait", maxWait, cache::maxWait);
    section.set("load-timeout", loadTimeout, cache::loadTimeout);
    section.set("source-lag", sourceLag, cache::sourceLag);
    section.set("ready-timeout", readyTimeout, cache::readyTimeout);
    section.set("share-values", shareValues, cache::shareValues);
    section.set("source", source, cache::source);
    section.set("allow-types", allowTypes, names -> cache.allowTypes(names.toArray(String[]::new)));
  }

  /** The settings that {@code strict} turns off. */
  void applyLenient(Section section, CacheBuilder<?, ?> cache, boolean inStrictCache) {
    if (inStrictCache) {
      section.refuseBeside("strict", "local-size", localSize);
      section.refuseBeside("strict", "stale-if-error", staleIfError);
      section.refuseBeside("strict", "stale-while-revalidate", staleWhileRevalidate);
      section.refuseBeside("strict", "warm-up-hot-keys", warmUpHotKeys);
    }
    section.set("warm-up-hot-keys", warmUpHotKeys, cache::warmUpHotKeys);
    section.set("local-size", localSize, cache::localSize);
    section.set("stale-if-error", staleIfError, cache::staleIfError);
    section.set(
        "stale-while-revalidate",
        staleWhileRevalidate,
        span -> {
          if (span.strip().equals("forever")) {
            cache.staleWhileRevalidate();
          } else {
            cache.staleWhileRevalidate(DurationStyle.detectAndParse(span.strip()));
          }
        });
  }
}
