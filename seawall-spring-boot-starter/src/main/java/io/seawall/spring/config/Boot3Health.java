package io.seawall.spring.config;

import io.seawall.Seawall;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The health indicator for Boot 3. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(HealthIndicator.class)
@ConditionalOnProperty(name = "management.health.seawall.enabled", matchIfMissing = true)
class Boot3Health {
  @Bean
  HealthIndicator seawallHealthIndicator(Seawall seawall) {
    return () -> Health.up().withDetails(HealthDetails.of(seawall.status())).build();
  }
}
