package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.LoadControl;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.cache.Cache;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.ConfigurableApplicationContext;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** As under a plain cache, a method's result is stored after the writes that the method makes. */
class OwnWriteTest {
  private static ConfigurableApplicationContext app;
  private static Rows rows;
  private static Cache cache;

  static class Rows {
    @Cacheable(cacheNames = "rows", key = "#key", unless = "#result == 'excluded'")
    public String find(String key, Supplier<String> method) {
      return method.get();
    }

    @Cacheable(cacheNames = "rows", key = "#key")
    public CompletableFuture<String> future(String key, Supplier<String> method) {
      return CompletableFuture.completedFuture(method.get());
    }

    @Cacheable(cacheNames = "rows", key = "#key")
    public Mono<String> mono(String key, Supplier<String> method) {
      return Mono.just(method.get());
    }

    @CacheEvict("rows")
    public void evict(String key) {}
  }

  @BeforeAll
  static void start() {
    app = Apps.start(Rows.class, Apps.fleet("seawall.defaults.source-lag=1m"));
    rows = app.getBean(Rows.class);
    cache = Apps.cache(app, "rows");
  }

  @AfterAll
  static void close() {
    app.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"put", "evict", "annotation", "clear"})
  void theResultFollowsTheWrite(String write) {
    assertThat(rows.find(write, writing(write, write, "result"))).isEqualTo("result");

    assertThat(rows.find(write, () -> "again")).isEqualTo("result");
  }

  @Test
  void soDoesThatOfAFuture() {
    rows.future("future", writing("put", "future", "result")).join();

    assertThat(cache.get("future", String.class)).isEqualTo("result");
  }

  @Test
  void soDoesThatOfAMonoOnAnEventLoop() {
    rows.mono("mono", writing("put", "mono", "result")).subscribeOn(Schedulers.parallel()).block();

    assertThat(cache.get("mono", String.class)).isEqualTo("result");
  }

  @Test
  void soDoesThatOfALoaderPassedToTheCache() {
    cache.get("loader", writing("evict", "loader", "result")::get);

    assertThat(cache.get("loader", String.class)).isEqualTo("result");
  }

  @Test
  void aResultThatUnlessExcludesLeavesTheWrite() {
    rows.find("unless", writing("put", "unless", "excluded"));

    assertThat(cache.get("unless", String.class)).isEqualTo("early");
  }

  @Test
  void soDoesOneThatItsLoadMayNotStore() {
    rows.find(
        "vetoed",
        () -> {
          LoadControl.current().doNotStore();
          return writing("put", "vetoed", "result").get();
        });

    assertThat(cache.get("vetoed", String.class)).isEqualTo("early");
  }

  @Test
  void anotherThreadsEvictionStillDiscardsTheResult() {
    Supplier<String> evicting = writing("evict", "raced", "old");
    rows.find("raced", () -> Apps.resultOf(Apps.inThread(evicting::get)));

    assertThat(cache.get("raced")).isNull();
  }

  private static Supplier<String> writing(String write, String key, String result) {
    return () -> {
      switch (write) {
        case "put" -> cache.put(key, "early");
        case "evict" -> cache.evict(key);
        case "annotation" -> rows.evict(key);
        default -> cache.clear();
      }
      return result;
    };
  }
}
