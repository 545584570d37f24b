package io.seawall.spring.config;

import io.seawall.spring.routing.DefaultCacheManager;
import io.seawall.spring.routing.PartitionRegistry;
import java.util.List;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.cache.CacheManager;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;

/**
 * Boot goes on making the manager that it made before, with the beans beside it that an application
 * may need. Seawall takes all of its caches over, unless the application has chosen or set up that
 * manager.
 */
final class BootCacheManager {
  private static final List<String> CUSTOMIZING_TYPES =
      List.of(
          "com.github.benmanes.caffeine.cache.Caffeine",
          "com.github.benmanes.caffeine.cache.CaffeineSpec",
          "org.springframework.boot.autoconfigure.cache.RedisCacheManagerBuilderCustomizer",
          "org.springframework.boot.cache.autoconfigure.RedisCacheManagerBuilderCustomizer",
          "org.springframework.data.redis.cache.RedisCacheConfiguration");

  private BootCacheManager() {}

  static boolean isDefault(ConfigurableListableBeanFactory beans, Environment environment) {
    ClassLoader loader = beans.getBeanClassLoader();
    return environment.getProperty("spring.cache.type", "redis").equalsIgnoreCase("redis")
        && !environment.containsProperty("spring.cache.caffeine.spec")
        && CUSTOMIZING_TYPES.stream()
            .filter(name -> ClassUtils.isPresent(name, loader))
            .map(name -> ClassUtils.resolveClassName(name, loader))
            .allMatch(type -> beans.getBeanNamesForType(type, true, false).length == 0);
  }

  /** Adds a manager of Seawall's own where Boot has made none. */
  record Fallback(Environment environment) implements BeanDefinitionRegistryPostProcessor {
    @Override
    public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {
      if (registry instanceof ConfigurableListableBeanFactory beans
          && BeanFactoryUtils.beanNamesForTypeIncludingAncestors(
                      beans, CacheManager.class, true, false)
                  .length
              == 0
          && isDefault(beans, environment)) {
        RootBeanDefinition manager = new RootBeanDefinition(DefaultCacheManager.class);
        manager.setAutowireMode(RootBeanDefinition.AUTOWIRE_CONSTRUCTOR);
        manager.setDependsOn(PartitionRegistry.BEAN_NAME);
        boolean taken = registry.containsBeanDefinition("cacheManager");
        registry.registerBeanDefinition(taken ? "seawallCacheManager" : "cacheManager", manager);
      }
    }
  }
}
