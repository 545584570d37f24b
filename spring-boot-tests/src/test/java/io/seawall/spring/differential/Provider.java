package io.seawall.spring.differential;

import java.util.List;

/** What serves an application's caches. All but Seawall are peers. */
enum Provider {
  REDIS("seawall.enabled=false", "spring.cache.type=redis"),
  CAFFEINE("seawall.enabled=false", "spring.cache.type=caffeine"),

  /** The manager that the application declares or sets up itself. */
  OWN_MANAGER("seawall.enabled=false"),

  /** A busy machine must not look like an outage. */
  SEAWALL("seawall.redis.timeout=5s", "seawall.defaults.max-wait=30s");

  final List<String> properties;

  Provider(String... properties) {
    this.properties = List.of(properties);
  }
}
