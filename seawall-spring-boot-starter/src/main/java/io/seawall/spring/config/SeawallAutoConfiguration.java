package io.seawall.spring.config;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Import;

/** The starter's entry point. It comes before Boot's own choice of a cache provider. */
@AutoConfiguration(
    beforeName = {
      "org.springframework.boot.autoconfigure.cache.CacheAutoConfiguration",
      "org.springframework.boot.cache.autoconfigure.CacheAutoConfiguration"
    })
@ConditionalOnProperty(name = "seawall.enabled", matchIfMissing = true)
@EnableConfigurationProperties(SeawallProperties.class)
@Import({
  NodeConfiguration.class,
  RedisConfiguration.class,
  AlertConfiguration.class,
  TransactionConfiguration.class,
  CachingConfiguration.class,
  NamespaceCheck.class,
  WebConfiguration.class,
  MetricsConfiguration.class,
  ObservationConfiguration.class,
  ConsoleConfiguration.class,
  Boot3Health.class,
  Boot4Health.class
})
public class SeawallAutoConfiguration {}
