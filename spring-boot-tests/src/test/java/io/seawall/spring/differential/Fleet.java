package io.seawall.spring.differential;

import io.seawall.lab.RedisServer;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.io.DefaultResourceLoader;

/** One or two nodes of an application on a provider. The second starts when a row asks for it. */
final class Fleet implements AutoCloseable {
  /** The lab ends it with the JVM. */
  static final RedisServer REDIS = RedisServer.start();

  final Provider provider;
  final ConfigurableApplicationContext first;

  private final Application application;
  private final List<Class<?>> beans;
  private final String namespace = UUID.randomUUID().toString();
  private ConfigurableApplicationContext second;

  Fleet(Provider provider, Application application, List<Class<?>> beans) {
    this.provider = provider;
    this.application = application;
    this.beans = beans;
    first = start();
  }

  synchronized ConfigurableApplicationContext second() {
    if (second == null) {
      second = start();
    }
    return second;
  }

  @Override
  public synchronized void close() {
    first.close();
    if (second != null) {
      second.close();
    }
  }

  private ConfigurableApplicationContext start() {
    SpringApplicationBuilder builder =
        new SpringApplicationBuilder(new DefaultResourceLoader(application.loader()))
            .sources(application.beans().toArray(Class<?>[]::new))
            .sources(beans.toArray(Class<?>[]::new))
            .sources(Base.class)
            .web(WebApplicationType.NONE)
            .registerShutdownHook(false)
            .logStartupInfo(false)
            .properties(
                "spring.main.banner-mode=off",
                "spring.data.redis.url=" + REDIS.uri(),
                "seawall.namespace=" + namespace)
            .properties(application.properties().toArray(String[]::new))
            .properties(provider.properties.toArray(String[]::new));
    if (provider == Provider.REDIS) {
      builder.initializers(app -> BootLine.writeImmediately((GenericApplicationContext) app));
    } else if (provider == Provider.CAFFEINE) {
      builder.initializers(app -> BootLine.cacheFutures((GenericApplicationContext) app));
    }
    // Boot sets up the JVM's logging at each start, which two threads must not do at once.
    synchronized (Fleet.class) {
      return withLoader(application.loader(), builder::run);
    }
  }

  static <T> T withLoader(ClassLoader loader, Supplier<T> steps) {
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(loader);
    try {
      return steps.get();
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }
}
