package io.seawall.spring.config;

import io.seawall.Seawall;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The health indicator for Boot 4. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(HealthIndicator.class)
@ConditionalOnProperty(name = "management.health.seawall.enabled", matchIfMissing = true)
class Boot4Health {
  @Bean
  HealthIndicator seawallHealthIndicator(Seawall seawall) {
    return () -> Health.up().withDetails(HealthDetails.of(seawall.status())).build();
  }
}
