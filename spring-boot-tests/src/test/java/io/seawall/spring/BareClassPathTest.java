package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.Seawall;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.Caching;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.util.ClassUtils;
import reactor.core.publisher.Mono;

/** The starter in an application that has none of its optional dependencies. */
class BareClassPathTest {
  private static final Pattern OPTIONAL =
      Pattern.compile(
          "hibernate|mybatis|tomcat|jackson|aspectj|Hikari|jakarta\\.(?!annotation)|logback|log4j|micrometer-(core|jakarta|registry)"
              + "|context-propagation"
              + "|cache-api|guava|joda|kotlin|mockito|pagehelper|protobuf"
              + "|spring-(aspects|data|jdbc|orm|security|tx|web|messaging)"
              + "|spring-boot-(?!\\d|autoconfigure-\\d)");

  /** Loaded by a class loader of its own, so it names no other test class. */
  @Configuration(proxyBeanMethods = false)
  @EnableAutoConfiguration
  @EnableCaching
  @Import(Bare.Counter.class)
  public static class Bare implements Function<String, List<Integer>> {
    static class Counter {
      private int runs;

      @Cacheable("counts")
      public List<Integer> next(String a, String b) {
        return List.of(++runs);
      }

      @Caching(cacheable = @Cacheable("counts"), evict = @CacheEvict("others"))
      public Mono<List<Integer>> later(String a, String b) {
        return Mono.just(List.of(++runs));
      }
    }

    @Override
    public List<Integer> apply(String redis) {
      try (var app =
          SpringApplication.run(
              Bare.class,
              "--spring.data.redis.url=" + redis,
              "--spring.main.banner-mode=off",
              "--spring.main.register-shutdown-hook=false")) {
        app.getBean(Counter.class).later("a", "b").block();
        app.getBean(Seawall.class);
        return app.getBean(Counter.class).next("a", "b");
      }
    }
  }

  @Test
  @SuppressWarnings("unchecked")
  void oneDependencyIsEnough() throws Exception {
    List<URL> jars = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      String name = new File(entry).getName();
      if (name.startsWith("seawall") || !OPTIONAL.matcher(name).find()) {
        jars.add(new File(entry).toURI().toURL());
      }
    }
    var loader = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    var bare =
        (Function<String, List<Integer>>)
            loader.loadClass(Bare.class.getName()).getConstructor().newInstance();
    FutureTask<List<Integer>> run = new FutureTask<>(() -> bare.apply(Apps.REDIS.uri()));
    Thread thread = new Thread(run);
    thread.setContextClassLoader(loader);
    thread.start();

    assertThat(run.get(2, TimeUnit.MINUTES)).containsExactly(1);
    assertThat(ClassUtils.isPresent(Transactional.class.getName(), loader)).isFalse();
  }
}
