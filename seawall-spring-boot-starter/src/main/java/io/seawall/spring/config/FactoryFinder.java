package io.seawall.spring.config;

import io.seawall.RedisSettings;
import io.seawall.spring.diagnostics.MisconfigurationException;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanCreationException;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.ClassUtils;

/** Finds the application's own RedisConnectionFactory. Spring Data Redis may be missing. */
record FactoryFinder(ConfigurableListableBeanFactory beans) {
  private static final String PACKAGE = "org.springframework.data.redis.connection.";
  private static final String FACTORY = "RedisConnectionFactory";

  /** Empty if there is no such factory. Throws if there is one that cannot be read. */
  Optional<RedisSettings> settings() {
    if (!exists()) {
      return Optional.empty();
    }
    Object factory = beans.getBeanProvider(type(FACTORY)).getIfUnique();
    if (factory == null) {
      throw RedisErrors.unusableFactory("there are several, and none is primary");
    }
    return Optional.of(FactoryReader.read(factory));
  }

  /**
   * A customizer may yet name a Redis, so the refusal is left to {@link UnusedRedisCheck}. Creating
   * the factory fails here if it needs the node that is being built.
   */
  Optional<RedisSettings> settingsIfReadable() {
    try {
      return settings();
    } catch (MisconfigurationException | BeanCreationException unreadable) {
      return Optional.empty();
    }
  }

  /** Boot's factory counts if a bean gives it its address. Else it would only assume localhost. */
  private boolean exists() {
    if (!ClassUtils.isPresent(PACKAGE + FACTORY, beans.getBeanClassLoader())) {
      return false;
    }
    boolean addressed = names("RedisConfiguration").findAny().isPresent();
    return names(FACTORY).anyMatch(name -> addressed || !isMadeByBoot(name));
  }

  private Stream<String> names(String type) {
    return Stream.of(beans.getBeanNamesForType(type(type), true, false));
  }

  private Class<?> type(String name) {
    return ClassUtils.resolveClassName(PACKAGE + name, beans.getBeanClassLoader());
  }

  private boolean isMadeByBoot(String name) {
    return beans.containsBeanDefinition(name)
        && String.valueOf(beans.getBeanDefinition(name).getFactoryBeanName())
            .startsWith("org.springframework.boot.");
  }
}
