package io.seawall.spring.config;

import io.seawall.NodeStatus;
import io.seawall.Seawall;
import io.seawall.SeawallBuilder;
import io.seawall.SourceSettings;
import io.seawall.spring.SeawallCustomizer;
import io.seawall.spring.SeawallTenant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadata;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadataProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;
import org.springframework.util.function.SingletonSupplier;

/** Builds the node. */
@Configuration(proxyBeanMethods = false)
class NodeConfiguration {
  /** The order of the starter's own customizers, which the application's come after. */
  static final int FIRST = Ordered.HIGHEST_PRECEDENCE;

  private static final Logger LOG = LoggerFactory.getLogger(NodeConfiguration.class);

  @Bean
  @ConditionalOnMissingBean
  Seawall seawall(ObjectProvider<SeawallCustomizer> customizers, SeawallProperties properties) {
    SeawallBuilder builder = Seawall.builder();
    customizers.orderedStream().forEach(customizer -> customizer.customize(builder));
    Seawall seawall = RedisErrors.explained(builder::build);
    NodeStatus.RedisState redis = seawall.status().redis();
    if (redis == NodeStatus.RedisState.NOT_CONFIGURED && properties.redis().enabled()) {
      LOG.warn(
          "No Redis is configured, so Seawall runs in one process, and other instances will not"
              + " receive its evictions. Set spring.data.redis.host or .url to share the caches.");
    } else if (redis == NodeStatus.RedisState.DOWN) {
      LOG.warn(
          "Seawall starts without Redis, and keeps trying. Unless Redis is known to be down: {}",
          RedisErrors.REMEDY);
    }
    return seawall;
  }

  @Bean
  @Order(FIRST + 1)
  SeawallCustomizer seawallNodeProperties(SeawallProperties properties, Environment environment) {
    Section section = new Section("seawall");
    return seawall -> {
      new Section("spring.application")
          .set("name", defaultNamespace(environment), seawall::defaultNamespace);
      keyPrefix(Binder.get(environment)).ifPresent(seawall::namespace);
      section.set("namespace", properties.namespace(), seawall::namespace);
      section.set("node-name", properties.nodeName(), seawall::nodeName);
      section.set("max-slow-waiters", properties.maxSlowWaiters(), seawall::maxSlowWaiters);
      section.set(
          "local-heap-bytes",
          properties.localHeapBytes(),
          size -> seawall.localHeapBytes(size.toBytes()));
      properties
          .sources()
          .forEach(
              (name, limits) ->
                  seawall.source(
                      name,
                      source -> limits.apply(new Section("seawall.sources." + name), source)));
    };
  }

  /** The bean is asked for at the first read, since it may need the caches itself. */
  @Bean
  @Order(FIRST)
  SeawallCustomizer seawallTenants(ListableBeanFactory beans) {
    Supplier<SeawallTenant> tenant = SingletonSupplier.of(() -> beans.getBean(SeawallTenant.class));
    return seawall -> {
      if (BeanFactoryUtils.beanNamesForTypeIncludingAncestors(
                  beans, SeawallTenant.class, true, false)
              .length
          > 0) {
        seawall.tenant(() -> tenant.get().current());
      }
    };
  }

  static String defaultNamespace(Environment environment) {
    return environment.getProperty("spring.application.name", "seawall");
  }

  /**
   * What decided, under RedisCacheManager, which applications shared their entries. It is marked so
   * that it cannot equal an application's name.
   */
  private static Optional<String> keyPrefix(Binder binder) {
    String prefix = binder.bind("spring.cache.redis.key-prefix", String.class).orElse("");
    if (prefix.isBlank()
        || !binder.bind("spring.cache.redis.use-key-prefix", Boolean.class).orElse(true)) {
      return Optional.empty();
    }
    return Optional.of("prefix:" + prefix);
  }

  /** More loads at once than the pool has connections would only queue in the pool. */
  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(DataSourcePoolMetadataProvider.class)
  static class PoolSize {
    @Bean
    @Order(FIRST)
    SeawallCustomizer seawallPoolSize(
        ObjectProvider<DataSource> pools, ObjectProvider<DataSourcePoolMetadataProvider> readers) {
      return seawall ->
          pools.ifUnique(
              pool ->
                  readers.stream()
                      .map(reader -> reader.getDataSourcePoolMetadata(pool))
                      .filter(Objects::nonNull)
                      .filter(metadata -> Objects.requireNonNullElse(metadata.getMax(), 0) > 0)
                      .findFirst()
                      .ifPresent(
                          metadata ->
                              seawall.source("default", source -> share(metadata, source))));
    }

    /** A pool that has not started has no connection in use. */
    private static void share(DataSourcePoolMetadata pool, SourceSettings source) {
      source.connectionPool(
          Objects.requireNonNull(pool.getMax()),
          () -> Objects.requireNonNullElse(pool.getActive(), 0));
    }
  }
}
