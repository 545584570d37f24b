package io.seawall.spring.config;

import io.seawall.NodeStatus;
import io.seawall.Seawall;
import io.seawall.spring.diagnostics.MisconfigurationException;
import java.util.Arrays;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;

/** Refuses to serve caches where a setting that Seawall does not read was keeping them right. */
record UnreadSettings(
    SeawallProperties properties, Environment environment, ConfigurableListableBeanFactory beans) {
  private static final String FACTORY =
      "org.springframework.data.redis.connection.RedisConnectionFactory";

  Seawall check(Seawall seawall) {
    boolean alone = seawall.status().redis() == NodeStatus.RedisState.NOT_CONFIGURED;
    if (alone && properties.redis().enabled() && hasOwnFactory()) {
      throw new MisconfigurationException(
          "The application has its own RedisConnectionFactory, which Seawall does not read. The"
              + " caches would stay in this process, and miss other instances' evictions.",
          "Set seawall.redis.uris, or seawall.redis.enabled=false if one process is meant.");
    }
    if (!alone
        && properties.namespace() == null
        && !environment.getProperty("spring.cache.redis.key-prefix", "").isBlank()) {
      throw new MisconfigurationException(
          "spring.cache.redis.key-prefix is set, which Seawall does not read. Deployments that it"
              + " keeps apart would share their entries.",
          "Set seawall.namespace, to a value that differs wherever the prefix does. Its default"
              + " is spring.application.name.");
    }
    return seawall;
  }

  private boolean hasOwnFactory() {
    ClassLoader loader = beans.getBeanClassLoader();
    return ClassUtils.isPresent(FACTORY, loader)
        && Arrays.stream(
                beans.getBeanNamesForType(
                    ClassUtils.resolveClassName(FACTORY, loader), true, false))
            .anyMatch(name -> !isMadeByBoot(name));
  }

  private boolean isMadeByBoot(String name) {
    return beans.containsBeanDefinition(name)
        && String.valueOf(beans.getBeanDefinition(name).getFactoryBeanName())
            .startsWith("org.springframework.boot.");
  }
}
