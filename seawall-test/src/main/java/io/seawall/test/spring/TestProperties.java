package io.seawall.test.spring;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.PropertySource;
import org.springframework.test.context.ContextConfigurationAttributes;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.MergedContextConfiguration;

/** Turns Redis off, and takes back the {@code spring.cache.type=none} of Boot's slices. */
record TestProperties() implements ContextCustomizerFactory, ContextCustomizer {
  private static final String CACHE_TYPE = "spring.cache.type";

  @Override
  public ContextCustomizer createContextCustomizer(
      Class<?> test, List<ContextConfigurationAttributes> attributes) {
    return this;
  }

  /** The change waits for the other customizers, one of which adds the slice's properties. */
  @Override
  public void customizeContext(
      ConfigurableApplicationContext context, MergedContextConfiguration test) {
    BeanDefinitionRegistryPostProcessor beforeConditions =
        registry -> apply(context.getEnvironment().getPropertySources());
    context.addBeanFactoryPostProcessor(beforeConditions);
  }

  private static void apply(MutablePropertySources sources) {
    sources.addFirst(new MapPropertySource("seawall-test", Map.of("seawall.redis.enabled", false)));
    for (PropertySource<?> source : sources) {
      // The class is in another package on each line of Boot.
      if (source.getClass().getSimpleName().equals("AnnotationsPropertySource")
          && source instanceof EnumerablePropertySource<?> slice) {
        Map<String, Object> others = new HashMap<>();
        for (String name : slice.getPropertyNames()) {
          others.put(name, slice.getProperty(name));
        }
        if (String.valueOf(others.get(CACHE_TYPE)).equalsIgnoreCase("none")) {
          others.remove(CACHE_TYPE);
          sources.replace(slice.getName(), new MapPropertySource(slice.getName(), others));
        }
      }
    }
  }
}
