package io.seawall.spring.config;

import io.seawall.spring.console.ConsoleProperties;
import io.seawall.spring.web.CallerProperties;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * Everything under {@code seawall}. An unknown property fails start-up.
 *
 * @param enabled Whether to configure Seawall at all.
 * @param namespace Keeps this application's keys apart in Redis. The default is "prefix:" and
 *     spring.cache.redis.key-prefix, else spring.application.name.
 * @param nodeName What alerts and the console call this node.
 * @param maxSlowWaiters Most threads that may wait behind loads that hang. The default is 100.
 * @param localHeapBytes Most heap that the local tiers of all caches may take together. The default
 *     is a fifth of the maximum heap.
 * @param observations Whether loads, waits and calls of Redis are Micrometer observations. By
 *     default they are if the application has Micrometer Tracing.
 * @param takeOver Caches that Seawall serves in place of the application's own CacheManager, or "*"
 *     for all. Without such a manager Seawall serves all by default.
 * @param mirror Caches whose writes also evict from the provider that does not serve them, or "*"
 *     for all. For the time of a rolling deploy.
 * @param singleTenant Says that the application's managers keep caches apart by name alone, so that
 *     their key prefixes and classes need not be examined.
 * @param redis How to reach Redis, beyond spring.data.redis.
 * @param console The live page under Actuator.
 * @param defaults Settings of every cache.
 * @param caches Settings of single caches, by name.
 * @param sources Limits of the sources, by name. Caches use "default" unless they name another.
 * @param callers Limits and bans for the callers of a servlet application.
 * @param alerts Thresholds of the built-in alerts, and where they are sent.
 */
@ConfigurationProperties(prefix = "seawall", ignoreUnknownFields = false)
public record SeawallProperties(
    @DefaultValue("true") boolean enabled,
    @Nullable String namespace,
    @Nullable String nodeName,
    @Nullable Integer maxSlowWaiters,
    @Nullable DataSize localHeapBytes,
    @Nullable Boolean observations,
    @DefaultValue List<String> takeOver,
    @DefaultValue List<String> mirror,
    boolean singleTenant,
    @DefaultValue Redis redis,
    @DefaultValue @NestedConfigurationProperty ConsoleProperties console,
    @DefaultValue @NestedConfigurationProperty CacheProperties defaults,
    @DefaultValue Map<String, CacheProperties> caches,
    @DefaultValue Map<String, SourceProperties> sources,
    @DefaultValue @NestedConfigurationProperty CallerProperties callers,
    @DefaultValue @NestedConfigurationProperty AlertProperties alerts) {

  /**
   * How to reach Redis.
   *
   * @param enabled Whether to use Redis. Without it the caches stay in one process.
   * @param uris A Redis for Seawall alone, in place of spring.data.redis. Several are the members
   *     of one cluster, or interchangeable proxies.
   * @param timeout How long a reply from Redis may take before it counts as down. The default is
   *     250 ms.
   * @param behindProxy Whether the addresses are sharding proxies such as twemproxy or Codis.
   */
  public record Redis(
      @DefaultValue("true") boolean enabled,
      @DefaultValue List<String> uris,
      @Nullable Duration timeout,
      boolean behindProxy) {
    /** Without the URIs, which may hold a password. */
    @Override
    public String toString() {
      return "seawall.redis";
    }
  }
}
