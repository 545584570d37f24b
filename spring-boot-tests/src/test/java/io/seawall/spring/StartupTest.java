package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.seawall.Seawall;
import io.seawall.spring.ConnectionTest.Greeter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import javax.sql.DataSource;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.Caching;
import org.springframework.cache.support.NoOpCacheManager;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.StringUtils;

class StartupTest {
  static class Unstorable {
    @Cacheable("streams")
    public Stream<String> names() {
      return Stream.empty();
    }
  }

  static class Misspelt {
    @Cacheable(cacheNames = "pairs", key = "#left + ':' + #rigth")
    public String pair(String left, String right) {
      return left + right;
    }
  }

  static class Doubtful {
    @Cacheable(cacheNames = "users", unless = "#result == null")
    public Optional<List<String>> find(long id) {
      return Optional.empty();
    }

    @Cacheable("names")
    public final String fixed(long id) {
      return "";
    }

    @CacheEvict(cacheNames = "users", key = "#di")
    public void delete(int id) {}

    @Caching(cacheable = @Cacheable("names"), put = @CachePut("names"))
    public String both(long id) {
      return "";
    }
  }

  /** What a routing data source might ask for its tenants. */
  static class Tenants implements DisposableBean {
    private final Cache cache;
    private boolean closedCleanly;

    Tenants(CacheManager manager) {
      cache = manager.getCache("tenants");
    }

    @Override
    public void destroy() {
      cache.clear();
      closedCleanly = true;
    }
  }

  @Configuration(proxyBeanMethods = false)
  @Import(Tenants.class)
  static class Routing {
    @Bean
    DataSource routing(Tenants tenants) {
      return new DriverManagerDataSource();
    }
  }

  @Test
  void aDataSourceMayDependOnTheCacheManagerWhichOutlivesItsUsers() {
    Tenants tenants;
    try (var app = Apps.start(Routing.class)) {
      tenants = app.getBean(Tenants.class);
      assertThat(tenants.cache.get("acme", () -> "first")).isEqualTo("first");
    }
    assertThat(tenants.closedCleanly).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          seawall.defaults.tll=1m | seawall.defaults.tll
          seawall.caches.greetings.local-sise=1 | seawall.caches.greetings.local-sise
          seawall.caches.greetings.jitter=2 | seawall.caches.greetings.jitter
          seawall.caches.built-later.ttl=0 | seawall.caches.built-later.ttl
          seawall.caches.greetigns.strict=true | Did you mean 'greetings'?
          seawall.caches.greetings.source=replica | seawall.sources.replica
          seawall.defaults.stale-while-revalidate=always | seawall.defaults.stale-while-revalidate
          seawall.sources.default.max-concurrent-loads=0 | seawall.sources.default.max-concurrent-loads
          seawall.local-heap-bytes=0 | seawall.local-heap-bytes
          seawall.defaults.strict=true;seawall.caches.greetings.local-size=5 | seawall.caches.greetings.local-size
          """)
  void aBadSettingFailsStartUpByName(String properties, String named) {
    assertThat(failureOf(Greeter.class, properties.split(";"))).contains(named);
  }

  @Test
  void aStreamIsNotCachedAndTheLogNamesTheMethod() {
    try (var app = Apps.start(Unstorable.class)) {
      Unstorable bean = app.getBean(Unstorable.class);

      assertThat(Apps.logOf(() -> assertThat(bean.names().count()).isEqualTo(bean.names().count())))
          .containsOnlyOnce("Unstorable.names");
    }
  }

  @Test
  void aKeyWithAnUnknownVariableFailsStartUp() {
    assertThat(failureOf(Misspelt.class)).contains("Misspelt.pair", "#rigth", "[left, right]");
  }

  @Test
  void aKeyThatNamesParametersFailsStartUpIfTheClassHasNoNames(@TempDir Path classes)
      throws Exception {
    Path source =
        Files.writeString(
            classes.resolve("Nameless.java"),
            """
            public class Nameless {
              @org.springframework.cache.annotation.Cacheable(value = "pairs", key = "#a + ':' + #b")
              public String pair(String a, String b) { return a + b; }
            }
            """);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
    try (var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      var builder =
          Apps.builder()
              .sources(Apps.Small.class, loader.loadClass("Nameless"))
              .resourceLoader(new DefaultResourceLoader(loader));

      assertThat(Apps.story(catchThrowable(builder::run))).contains("Nameless.pair", "-parameters");
    }
  }

  @Test
  void theLogListsTheCachesAndWarnsOfWhatCannotWork() {
    String log =
        Apps.logOf(
            () ->
                Apps.start(
                        Doubtful.class,
                        "seawall.caches.names.strict=true",
                        "seawall.caches.users.reads-primary=true",
                        "seawall.defaults.local-size=50")
                    .close());

    assertThat(log)
        .contains("names  String        lease, source 'default', ttl 30m, strict")
        .contains("users  List<String>  lease, source 'default', ttl 30m, local 50, reads primary")
        .contains(
            "Doubtful.both gets no lease",
            "Doubtful.fixed is final",
            "Doubtful.find does not cache null",
            "Doubtful.delete uses #di");
  }

  @Test
  void aCachesOwnTtlComesBeforeTheDefaultsAndThoseBeforeSprings() {
    String spring = "spring.cache.redis.time-to-live=10h";
    String defaults = "seawall.defaults.ttl=20h";

    assertThat(hoursInRedis(spring)).isEqualTo(10);
    assertThat(hoursInRedis(spring, defaults)).isEqualTo(20);
    assertThat(hoursInRedis(spring, defaults, "seawall.caches.greetings.ttl=5h")).isEqualTo(5);
  }

  @Test
  void itCanBeSwitchedOff() {
    try (var app = Apps.start(MigrationTest.OwnManager.class, "seawall.enabled=false")) {
      assertThat(app.getBeanNamesForType(Seawall.class)).isEmpty();
    }
    try (var app =
        Apps.builder("spring.cache.type=none")
            .sources(Apps.Small.class, Apps.autoConfiguration("Cache"))
            .run()) {
      assertThat(app.getBean(CacheManager.class)).isInstanceOf(NoOpCacheManager.class);
    }
  }

  @Test
  void everyPropertyIsDescribedForAnIde() throws IOException {
    String metadata =
        Collections.list(
                getClass()
                    .getClassLoader()
                    .getResources("META-INF/spring-configuration-metadata.json"))
            .stream()
            .filter(url -> url.toString().contains("seawall-spring-boot-starter"))
            .map(StartupTest::text)
            .findFirst()
            .orElseThrow();
    String properties = metadata.substring(metadata.indexOf("\"properties\""));

    assertThat(properties)
        .contains(
            "seawall.defaults.source-lag",
            "seawall.defaults.reads-primary",
            "seawall.callers.rate-limit.period");
    assertThat(StringUtils.countOccurrencesOf(properties, "\"description\""))
        .isEqualTo(StringUtils.countOccurrencesOf(properties, "\"name\""));
  }

  private static String text(URL url) {
    try (var in = url.openStream()) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static long hoursInRedis(String... properties) {
    String name = UUID.randomUUID().toString();
    try (var app =
        Apps.builder(Apps.fleet(properties))
            .properties("seawall.defaults.jitter=0")
            .sources(Apps.Small.class, Greeter.class)
            .run()) {
      app.getBean(Greeter.class).greet(name);
    }
    String key =
        Apps.REDIS.text("SCAN", 0, "MATCH", "*" + name, "COUNT", 100_000).lines().toList().get(1);
    return Math.round((Long) Apps.REDIS.call("TTL", key) / 3600.0);
  }

  private static String failureOf(Class<?> beans, String... properties) {
    AtomicReference<Throwable> failure = new AtomicReference<>();
    Apps.logOf(() -> failure.set(catchThrowable(() -> Apps.start(beans, properties))));
    return Apps.story(failure.get());
  }
}
