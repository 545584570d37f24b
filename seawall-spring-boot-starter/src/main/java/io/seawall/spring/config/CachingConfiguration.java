package io.seawall.spring.config;

import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.spring.SeawallCacheCustomizer;
import io.seawall.spring.caching.CacheSetup;
import io.seawall.spring.caching.Caches;
import io.seawall.spring.caching.Handover;
import io.seawall.spring.caching.Installer;
import io.seawall.spring.caching.Startup;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cache.CacheManager;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** Puts the node behind Spring's cache abstraction. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnExpression("!'none'.equalsIgnoreCase(environment['spring.cache.type'])")
class CachingConfiguration {
  /** A post-processor exists before the properties' bean does. */
  @Bean
  static Installer seawallInstaller(BeanFactory beans, Environment environment) {
    return new Installer(beans, Handover.of(environment));
  }

  @Bean
  ConfiguredCaches seawallCacheSetup(
      SeawallProperties properties,
      ObjectProvider<SeawallCacheCustomizer<?, ?>> customizers,
      ConfigurableListableBeanFactory beans,
      Environment environment,
      Seawall seawall) {
    var setup = new ConfiguredCaches(properties, customizers, beans, Binder.get(environment));
    setup.check(seawall);
    return setup;
  }

  @Bean
  Caches seawallCaches(Seawall seawall, CacheSetup setup, ConfigurableListableBeanFactory beans) {
    return new Caches(seawall, setup, beans);
  }

  /** When only some caches move, Boot goes on to make the manager that it made before. */
  @Bean
  @ConditionalOnMissingBean(CacheManager.class)
  @Conditional(NoHandover.class)
  CacheManager cacheManager(Caches caches) {
    return caches.asManager();
  }

  @Bean
  Startup seawallStartup(
      Caches caches,
      CacheSetup setup,
      ObjectProvider<CacheInterceptor> advice,
      ObjectProvider<CacheManager> managers,
      ObjectProvider<GuardedCache<?, ?>> handBuilt) {
    return new Startup(caches, setup, advice, managers, handBuilt);
  }

  /** Boot reports the application ready once its runners have returned. */
  @Bean
  ApplicationRunner seawallReadiness(Caches caches, ObjectProvider<GuardedCache<?, ?>> handBuilt) {
    return arguments ->
        Stream.concat(caches.all().stream(), handBuilt.stream())
            .forEach(cache -> cache.ready().join());
  }

  static final class NoHandover implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      return Handover.of(context.getEnvironment()).isEmpty();
    }
  }
}
