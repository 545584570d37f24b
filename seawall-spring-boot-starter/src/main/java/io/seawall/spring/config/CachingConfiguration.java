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
      Environment environment) {
    return new ConfiguredCaches(properties, customizers, beans, Binder.get(environment));
  }

  /** The node asks the data source for its size, and a routing one may need the cache manager. */
  @Bean
  Caches seawallCaches(
      ObjectProvider<Seawall> seawall,
      CacheSetup setup,
      SeawallProperties properties,
      Environment environment,
      ConfigurableListableBeanFactory beans) {
    // The node is still to be closed only after the beans that use its caches.
    for (String name : beans.getBeanNamesForType(Seawall.class, false, false)) {
      beans.registerDependentBean(name, "seawallCaches");
    }
    UnreadSettings unread = new UnreadSettings(properties, environment, beans);
    return new Caches(() -> unread.check(seawall.getObject()), setup, beans);
  }

  /**
   * Boot goes on to make the manager that it made before when only some caches move, or when the
   * application has set that manager up in a way that Seawall cannot read, such as its lifetimes.
   */
  @Bean
  @ConditionalOnMissingBean(
      value = CacheManager.class,
      type = {
        "com.github.benmanes.caffeine.cache.Caffeine",
        "com.github.benmanes.caffeine.cache.CaffeineSpec",
        "org.springframework.boot.autoconfigure.cache.RedisCacheManagerBuilderCustomizer",
        "org.springframework.boot.cache.autoconfigure.RedisCacheManagerBuilderCustomizer",
        "org.springframework.data.redis.cache.RedisCacheConfiguration"
      })
  @Conditional(NoOtherProvider.class)
  CacheManager cacheManager(Caches caches) {
    return caches.asManager();
  }

  @Bean
  Startup seawallStartup(
      Seawall seawall,
      Caches caches,
      ConfiguredCaches setup,
      ObjectProvider<CacheInterceptor> advice,
      ObjectProvider<CacheManager> managers,
      ObjectProvider<GuardedCache<?, ?>> handBuilt) {
    setup.check(seawall);
    return new Startup(caches, setup, advice, managers, handBuilt);
  }

  /** Boot reports the application ready once its runners have returned. */
  @Bean
  ApplicationRunner seawallReadiness(Caches caches, ObjectProvider<GuardedCache<?, ?>> handBuilt) {
    return arguments ->
        Stream.concat(caches.all().stream(), handBuilt.stream())
            .forEach(cache -> cache.ready().join());
  }

  static final class NoOtherProvider implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
      Environment environment = context.getEnvironment();
      return Handover.of(environment).isEmpty()
          && environment.getProperty("spring.cache.type", "redis").equalsIgnoreCase("redis")
          && !environment.containsProperty("spring.cache.caffeine.spec");
    }
  }
}
