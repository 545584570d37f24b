package io.seawall.spring.config;

import io.seawall.NodeStatus;
import io.seawall.Seawall;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/** Refuses to serve caches in one process where the application has a Redis that is not in use. */
record UnusedRedisCheck(SeawallProperties properties, ConfigurableListableBeanFactory beans) {

  Seawall check(Seawall seawall) {
    if (seawall.status().redis() == NodeStatus.RedisState.NOT_CONFIGURED
        && properties.redis().enabled()
        && new FactoryFinder(beans).settings().isPresent()) {
      throw RedisErrors.unusableFactory("the Seawall bean was built before it, or without it");
    }
    return seawall;
  }
}
