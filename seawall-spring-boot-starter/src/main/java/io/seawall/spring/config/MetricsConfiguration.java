package io.seawall.spring.config;

import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.seawall.Seawall;
import io.seawall.metrics.SeawallMetrics;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * The meters, which Boot binds to each registry. Boot's own binder of caches passes Seawall's by,
 * since it knows no provider for them, so nothing is registered twice.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(MeterBinder.class)
class MetricsConfiguration {
  /** Boot puts these two tags on the {@code cache.*} meters of other providers. */
  @Bean
  @ConditionalOnMissingBean
  SeawallMetrics seawallMetrics(Seawall seawall) {
    return new SeawallMetrics(
        seawall, Tags.empty(), cache -> Tags.of("cache.manager", "seawall", "name", cache));
  }
}
