package io.seawall.spring.config;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.observation.ObservationRegistry;
import io.seawall.metrics.SeawallObservations;
import io.seawall.spring.SeawallCustomizer;
import io.seawall.spring.support.Libraries;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;

/**
 * Observations of loads, waits and calls of Redis. They are on where the application has tracing.
 */
@Configuration(proxyBeanMethods = false)
class ObservationConfiguration {
  @Bean
  @Order(NodeConfiguration.FIRST)
  SeawallCustomizer seawallObservations(
      SeawallProperties properties, ObjectProvider<ObservationRegistry> registry) {
    return seawall -> {
      if (requireNonNullElse(properties.observations(), Libraries.TRACING)) {
        registry.ifUnique(unique -> seawall.intercept(new SeawallObservations(unique)));
      }
    };
  }
}
