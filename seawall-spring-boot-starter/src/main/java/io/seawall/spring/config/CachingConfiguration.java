package io.seawall.spring.config;

import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.spring.SeawallCacheCustomizer;
import io.seawall.spring.intercept.InterceptorPostProcessor;
import io.seawall.spring.intercept.KeyLoader;
import io.seawall.spring.routing.CacheSetup;
import io.seawall.spring.routing.MigrationProperties;
import io.seawall.spring.routing.PartitionRegistry;
import io.seawall.spring.startup.StartupCheck;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** Puts the node behind Spring's cache abstraction. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnExpression("!'none'.equalsIgnoreCase(environment['spring.cache.type'])")
class CachingConfiguration {
  /** A post-processor exists before the properties' bean does. */
  @Bean
  static InterceptorPostProcessor seawallInterceptorPostProcessor(
      ConfigurableListableBeanFactory beans, Environment environment) {
    return new InterceptorPostProcessor(
        beans,
        MigrationProperties.of(environment),
        () -> BootCacheManager.isDefault(beans, environment));
  }

  @Bean
  static BootCacheManager.Fallback seawallFallbackManager(Environment environment) {
    return new BootCacheManager.Fallback(environment);
  }

  @Bean
  ConfiguredCaches seawallCacheSetup(
      SeawallProperties properties,
      ObjectProvider<SeawallCacheCustomizer<?, ?>> customizers,
      ConfigurableListableBeanFactory beans,
      Environment environment) {
    return new ConfiguredCaches(properties, customizers, beans, Binder.get(environment));
  }

  /** The node asks the data source for its size, and a routing one may need the cache manager. */
  @Bean(PartitionRegistry.BEAN_NAME)
  PartitionRegistry seawallCaches(
      ObjectProvider<Seawall> seawall,
      CacheSetup setup,
      SeawallProperties properties,
      ConfigurableListableBeanFactory beans) {
    // The node is still to be closed only after the beans that use its caches.
    for (String name : beans.getBeanNamesForType(Seawall.class, false, false)) {
      beans.registerDependentBean(name, PartitionRegistry.BEAN_NAME);
    }
    UnusedRedisCheck unusedRedis = new UnusedRedisCheck(properties, beans);
    return new PartitionRegistry(
        () -> unusedRedis.check(seawall.getObject()),
        setup,
        (cache, names, filling) -> new KeyLoader(cache, names, filling, beans),
        beans);
  }

  @Bean
  StartupCheck seawallStartupCheck(
      Seawall seawall,
      PartitionRegistry caches,
      ConfiguredCaches setup,
      ConfigurableListableBeanFactory beans,
      ObjectProvider<CacheInterceptor> advice,
      ObjectProvider<GuardedCache<?, ?>> handBuilt) {
    setup.check(seawall);
    return new StartupCheck(caches, setup, beans, advice, handBuilt);
  }

  /** Boot reports the application ready once its runners have returned. */
  @Bean
  ApplicationRunner seawallReadiness(
      PartitionRegistry caches, ObjectProvider<GuardedCache<?, ?>> handBuilt) {
    return arguments ->
        Stream.concat(caches.all().stream(), handBuilt.stream())
            .forEach(cache -> cache.ready().join());
  }
}
