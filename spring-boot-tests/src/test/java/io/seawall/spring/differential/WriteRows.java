package io.seawall.spring.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.support.NullValue;
import org.springframework.context.ApplicationContext;
import org.springframework.core.OverridingClassLoader;

/** What is put by hand stays, and comes back as it was put. */
final class WriteRows {
  /** Seawall's default of 5 s would only make the rows wait longer. */
  private static final Duration SOURCE_LAG = Duration.ofMillis(500);

  static class Codes {
    @CachePut(cacheNames = "sent", key = "#phone")
    public String send(String phone, String code) {
      return code;
    }
  }

  private WriteRows() {}

  static Stream<Row> all() {
    return Stream.of(repeated(), absent(), Stream.of(restartLoader())).flatMap(Function.identity());
  }

  private static Stream<Row> repeated() {
    return Stream.of(
        lasts("a second put", "resent", (trial, cache, key) -> cache.put(key, "b")),
        lasts(
            "a put after an eviction",
            "replaced",
            (trial, cache, key) -> {
              cache.evict(key);
              cache.put(key, "b");
            }),
        lasts(
            "a put after a clear",
            "reloaded",
            (trial, cache, key) -> {
              cache.clear();
              cache.put(key, "b");
            }),
        lasts(
            "a second node's put",
            "moved",
            (trial, cache, key) ->
                trial.second().getBean(CacheManager.class).getCache("moved").put(key, "b")),
        lasts(
            "a @CachePut after a put",
            "sent",
            (trial, cache, key) -> trial.bean(Codes.class).send(key, "b")));
  }

  private interface Write {
    void to(Trial trial, Cache cache, String key);
  }

  private static Row lasts(String name, String cacheName, Write write) {
    Row.Script script =
        trial -> {
          Cache others = trial.second().getBean(CacheManager.class).getCache(cacheName);
          Cache cache = trial.cache(cacheName);
          String key = Trial.newKey();
          cache.put(key, "a");
          write.to(trial, cache, key);
          Thread.sleep(SOURCE_LAG.toMillis() * 4);
          trial.judge(
              Aspect.LIFETIME, () -> assertThat(cache.get(key, String.class)).isEqualTo("b"));
          trial.judge(
              Aspect.SHARED, () -> assertThat(others.get(key, String.class)).isEqualTo("b"));
        };
    return Application.onBootsManager(Codes.class)
        .with("seawall.defaults.source-lag=" + SOURCE_LAG.toMillis() + "ms")
        .row(name + " outlasts the source's lag", script);
  }

  private static Stream<Row> absent() {
    Finder typed = Finder.ofCache("marked");
    Finder unkept = Finder.ofCache("unkept");
    return Stream.of(
        Value.PLAIN.row("a put of null is a hit", trial -> putsNull(trial, "nulls", null)),
        Value.PLAIN.row(
            "a put of NullValue reads as null",
            trial -> putsNull(trial, "markers", NullValue.INSTANCE)),
        Value.PLAIN.row(
            "a put of NullValue reads as null from a method",
            trial -> {
              String key = Trial.newKey();
              trial.cache(typed.cache()).put(key, NullValue.INSTANCE);
              trial.judge(
                  Aspect.HIT, () -> assertThat(typed.findOr(trial.first(), key, "ran")).isNull());
            },
            typed.type()),
        Application.onBootsManager()
            .with("spring.cache.redis.cache-null-values=false")
            .row(
                "with cache-null-values=false a new row is seen at once",
                trial -> {
                  String key = Trial.newKey();
                  // RedisCacheManager refuses the null by throwing, which Seawall need not do.
                  catchThrowable(() -> unkept.findOr(trial.first(), key, null));
                  trial.judge(
                      Aspect.MISS,
                      () -> assertThat(unkept.findOr(trial.first(), key, "new")).isEqualTo("new"));
                },
                unkept.type()));
  }

  private static void putsNull(Trial trial, String name, Object marker) {
    String key = Trial.newKey();
    trial.cache(name).put(key, marker);
    Cache others = trial.second().getBean(CacheManager.class).getCache(name);
    trial.judge(Aspect.HIT, () -> assertThat(trial.cache(name).get(key).get()).isNull());
    trial.judge(Aspect.SHARED, () -> assertThat(others.get(key).get()).isNull());
  }

  /** Like devtools, the loader defines a class of the application that its parent also has. */
  private static Row restartLoader() {
    String name = Profile.class.getName();
    ClassLoader restart =
        new OverridingClassLoader(Profile.class.getClassLoader()) {
          @Override
          protected boolean isEligibleForOverriding(String className) {
            return className.equals(name);
          }
        };
    Row.Script script =
        trial -> {
          Object profile = restart.loadClass(name).getConstructor(String.class).newInstance("ann");
          assertThat(profile).isNotInstanceOf(Profile.class);
          String key = Trial.newKey();
          Function<ApplicationContext, Object> read =
              node -> {
                CacheManager manager = node.getBean(CacheManager.class);
                onCommonPool(() -> manager.getCache("profiles").get("first use"));
                return Fleet.withLoader(
                    restart, () -> manager.getCache("profiles").get(key, () -> profile));
              };
          trial.judge(Aspect.MISS, () -> assertThat(read.apply(trial.first())).isEqualTo(profile));
          trial.judge(Aspect.HIT, () -> assertThat(read.apply(trial.first())).isEqualTo(profile));
          trial.judge(Aspect.HIT, () -> assertThat(read.apply(trial.second())).isEqualTo(profile));
          trial.judge(
              Aspect.CACHED, () -> assertThat(trial.cache("profiles").get(key)).isNotNull());
        };
    return Application.onBootsManager()
        .with("spring.application.name=restarted")
        .loadedBy(restart)
        .row("a cache first used on the common pool gives the restart loader's class", script);
  }

  /** CompletableFuture would use a thread of its own in place of a common pool of one. */
  private static void onCommonPool(Runnable task) {
    CompletableFuture.runAsync(task, ForkJoinPool.commonPool()::execute).join();
  }
}
