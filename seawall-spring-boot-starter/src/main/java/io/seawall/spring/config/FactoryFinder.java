package io.seawall.spring.config;

import io.lettuce.core.resource.ClientResources;
import io.seawall.RedisSettings;
import io.seawall.spring.diagnostics.MisconfigurationException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.BeanCreationException;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.util.ClassUtils;

/** Finds the application's own RedisConnectionFactory. Spring Data Redis may be missing. */
record FactoryFinder(ConfigurableListableBeanFactory beans) {
  private static final Logger LOG = LoggerFactory.getLogger(FactoryFinder.class);
  private static final String PACKAGE = "org.springframework.data.redis.connection.";
  private static final String FACTORY = "RedisConnectionFactory";

  /** The beans through which an application changes Boot's Lettuce client, in Boot 3 and 4. */
  private static final List<String> CUSTOMIZERS =
      Stream.concat(
              Stream.of("autoconfigure.data.redis.", "data.redis.autoconfigure.")
                  .flatMap(
                      place ->
                          Stream.of(
                                  "LettuceClientConfiguration",
                                  "LettuceClientOptions",
                                  "ClientResources")
                              .map(
                                  name ->
                                      "org.springframework.boot."
                                          + place
                                          + name
                                          + "BuilderCustomizer")),
              Stream.of(ClientResources.class.getName()))
          .toList();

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

  /**
   * The settings of the factory for this address, if the application has given it credentials,
   * resolvers or tracing that no property shows. Boot's plain factory is not even created.
   */
  Optional<RedisSettings> customizedSettings(RedisAddress address) {
    ClassLoader loader = beans.getBeanClassLoader();
    if (!ClassUtils.isPresent(PACKAGE + FACTORY, loader)) {
      return Optional.empty();
    }
    boolean customized =
        CUSTOMIZERS.stream()
            .filter(name -> ClassUtils.isPresent(name, loader))
            .map(
                name ->
                    beans.getBeanNamesForType(
                        ClassUtils.resolveClassName(name, loader), true, false))
            .flatMap(Stream::of)
            .anyMatch(name -> !isMadeByBoot(name));
    try {
      return Optional.ofNullable(
              customized || exists() ? beans.getBeanProvider(type(FACTORY)).getIfUnique() : null)
          .flatMap(factory -> FactoryReader.readIfItAdds(factory, address, customized));
    } catch (MisconfigurationException | BeanCreationException unreadable) {
      LOG.debug("Seawall connects without the settings of the RedisConnectionFactory", unreadable);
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
