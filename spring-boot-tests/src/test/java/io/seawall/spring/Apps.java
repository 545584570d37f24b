package io.seawall.spring;

import static org.awaitility.Awaitility.await;

import io.seawall.GuardedCache;
import io.seawall.lab.RedisServer;
import io.seawall.spring.config.SeawallAutoConfiguration;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.aop.AopAutoConfiguration;
import org.springframework.boot.autoconfigure.ssl.SslAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Configuration;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Starts applications. None of them ever dials an address that a test has not given it. */
final class Apps {
  /** Shared by all tests, each of which has its own namespace. The lab ends it with the JVM. */
  static final RedisServer REDIS = RedisServer.start();

  static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final ExecutorService THREADS = Threads.create();

  /** The starter and what it builds on. All of Boot would take seconds for each application. */
  @Configuration(proxyBeanMethods = false)
  @EnableCaching
  @AutoConfigurationPackage
  @ImportAutoConfiguration({
    SeawallAutoConfiguration.class,
    AopAutoConfiguration.class,
    SslAutoConfiguration.class
  })
  static class Small {}

  private Apps() {}

  /** The properties of a new fleet on the shared Redis, and any others. */
  static String[] fleet(String... more) {
    return Stream.concat(
            Stream.of(
                "spring.data.redis.url=" + REDIS.uri(),
                "seawall.namespace=" + UUID.randomUUID(),
                // A busy machine must not look like an outage.
                "seawall.redis.timeout=5s",
                "seawall.defaults.max-wait=30s"),
            Stream.of(more))
        .toArray(String[]::new);
  }

  static ConfigurableApplicationContext start(Class<?> beans, String... properties) {
    return builder(properties).sources(Small.class, beans).run();
  }

  static SpringApplicationBuilder builder(String... properties) {
    return new SpringApplicationBuilder()
        .web(WebApplicationType.NONE)
        .registerShutdownHook(false)
        .logStartupInfo(false)
        .properties("spring.main.banner-mode=off", "spring.threads.virtual.enabled=true")
        .properties(properties);
  }

  @SuppressWarnings("unchecked")
  static GuardedCache<Object, Object> guarded(ApplicationContext app, String name) {
    return (GuardedCache<Object, Object>) cache(app, name).getNativeCache();
  }

  static Cache cache(ApplicationContext app, String name) {
    return app.getBean(CacheManager.class).getCache(name);
  }

  static <T> Future<T> inThread(Callable<T> call) {
    return THREADS.submit(call);
  }

  static <T> T resultOf(Future<T> call) {
    try {
      return call.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  static void until(Callable<Boolean> condition) {
    await().atMost(PATIENCE).pollInterval(Duration.ofMillis(5)).until(condition);
  }

  /** One of Boot's auto-configurations, whose package and name depend on the line of Boot. */
  static Class<?> autoConfiguration(String... names) {
    List<String> wanted = Stream.of(names).map(name -> "." + name + "AutoConfiguration").toList();
    return firstPresent(
        ImportCandidates.load(AutoConfiguration.class, null).getCandidates().stream()
            .filter(name -> wanted.stream().anyMatch(name::endsWith))
            .toArray(String[]::new));
  }

  static Class<?> firstPresent(String... classNames) {
    return Stream.of(classNames)
        .filter(name -> ClassUtils.isPresent(name, null))
        .map(name -> ClassUtils.resolveClassName(name, null))
        .findFirst()
        .orElseThrow();
  }

  static String logOf(Runnable steps) {
    PrintStream console = System.out;
    ByteArrayOutputStream log = new ByteArrayOutputStream();
    System.setOut(new PrintStream(log, true, StandardCharsets.UTF_8));
    try {
      steps.run();
    } finally {
      System.setOut(console);
    }
    return log.toString(StandardCharsets.UTF_8);
  }

  /** The messages of a failure and its causes. */
  static String story(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .map(Throwable::toString)
        .collect(Collectors.joining("\n"));
  }

  /** Callers run on virtual threads where the JDK has them. */
  private static final class Threads {
    static ExecutorService create() {
      Method virtual =
          ReflectionUtils.findMethod(Executors.class, "newVirtualThreadPerTaskExecutor");
      return virtual == null
          ? Executors.newCachedThreadPool()
          : (ExecutorService) ReflectionUtils.invokeMethod(virtual, null);
    }
  }
}
