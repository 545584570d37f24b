package io.seawall.spring.config;

import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.spring.SeawallCacheCustomizer;
import io.seawall.spring.caching.CacheSetup;
import io.seawall.spring.caching.Caches;
import io.seawall.spring.caching.InterceptorPostProcessor;
import io.seawall.spring.caching.MigrationProperties;
import io.seawall.spring.caching.Startup;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cache.CacheManager;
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
  static InterceptorPostProcessor seawallInstaller(
      ConfigurableListableBeanFactory beans, Environment environment) {
    return new InterceptorPostProcessor(
        beans,
        MigrationProperties.of(environment),
        () -> BootsManager.isUntouched(beans, environment));
  }

  @Bean
  static BootsManager.Substitute seawallManagerSubstitute(Environment environment) {
    return new BootsManager.Substitute(environment);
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
  @Bean(Caches.BEAN_NAME)
  Caches seawallCaches(
      ObjectProvider<Seawall> seawall,
      CacheSetup setup,
      SeawallProperties properties,
      ConfigurableListableBeanFactory beans) {
    // The node is still to be closed only after the beans that use its caches.
    for (String name : beans.getBeanNamesForType(Seawall.class, false, false)) {
      beans.registerDependentBean(name, Caches.BEAN_NAME);
    }
    UnreadSettings unread = new UnreadSettings(properties, beans);
    return new Caches(() -> unread.check(seawall.getObject()), setup, beans);
  }

  @Bean
  Startup seawallStartup(
      Seawall seawall,
      Caches caches,
      ConfiguredCaches setup,
      ConfigurableListableBeanFactory beans,
      ObjectProvider<CacheInterceptor> advice,
      ObjectProvider<CacheManager> managers,
      ObjectProvider<GuardedCache<?, ?>> handBuilt) {
    setup.check(seawall);
    return new Startup(caches, setup, beans, advice, managers, handBuilt);
  }

  /** Boot reports the application ready once its runners have returned. */
  @Bean
  ApplicationRunner seawallReadiness(Caches caches, ObjectProvider<GuardedCache<?, ?>> handBuilt) {
    return arguments ->
        Stream.concat(caches.all().stream(), handBuilt.stream())
            .forEach(cache -> cache.ready().join());
  }
}
