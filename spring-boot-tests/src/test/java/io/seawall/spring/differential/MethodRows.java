package io.seawall.spring.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.spring.differential.Value.Declared;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.reactivestreams.Publisher;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.http.ResponseEntity;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Methods with reactive results, and annotations with mistakes that Spring puts up with. */
final class MethodRows {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final int CALLERS = 50;

  static class Products {
    @Cacheable(cacheNames = "products", key = "#id")
    public Mono<String> find(long id) {
      return Mono.just("from the source");
    }

    @CachePut(cacheNames = "products", key = "#id")
    public Mono<String> save(long id, String name) {
      return Mono.just(name);
    }

    @CacheEvict(cacheNames = "products", allEntries = true)
    public Mono<Void> clear() {
      return Mono.empty();
    }
  }

  record Form(String id) {
    public String getId() {
      return id;
    }
  }

  static class Customers {
    @Cacheable(cacheNames = "customers", key = "#id")
    public String find(Long id, String loaded) {
      return loaded;
    }

    @CacheEvict(cacheNames = "customers", key = "#form.id")
    public void update(Form form) {}
  }

  static class MissingKeyGenerator {
    @Cacheable(cacheNames = "unused", keyGenerator = "missing")
    public String find(long id) {
      return "";
    }
  }

  static class MissingManager {
    @Cacheable(cacheNames = "unused", cacheManager = "missing")
    public String find(long id) {
      return "";
    }
  }

  static class MissingResolver {
    @CacheEvict(cacheResolver = "missing")
    public void evict(long id) {}
  }

  private MethodRows() {}

  static Stream<Row> all() {
    Supplier<Object> response = () -> ResponseEntity.ok("body");
    return Stream.of(
        concurrent(
            "Mono<ResponseEntity<String>>",
            new Declared<Mono<ResponseEntity<String>>>() {},
            response,
            later -> later),
        concurrent(
            "Flux<ResponseEntity<String>>",
            new Declared<Flux<ResponseEntity<String>>>() {},
            response,
            Mono::flux),
        concurrent(
            "CompletableFuture<ResponseEntity<String>>",
            new Declared<CompletableFuture<ResponseEntity<String>>>() {},
            response,
            Mono::toFuture),
        concurrent(
            "ResponseEntity<String>",
            new Declared<ResponseEntity<String>>() {},
            response,
            Mono::block),
        Value.PLAIN.row(
            "a reactive find sees the save that followed a clear",
            MethodRows::clearSaveFind,
            Products.class),
        Value.PLAIN.row(
            "eviction: a Long by a form's id, which is a String",
            MethodRows::evictByForm,
            Customers.class),
        neverCalled("key generator", MissingKeyGenerator.class),
        neverCalled("manager", MissingManager.class),
        neverCalled("resolver", MissingResolver.class));
  }

  /** The method ends only when every caller has begun, so that their misses overlap. */
  private static Row concurrent(
      String name, Declared<?> declared, Supplier<Object> value, Function<Mono<?>, ?> shape) {
    Finder finder = Finder.returning(declared.getType());
    Row.Script script =
        trial -> {
          String key = Trial.newKey();
          CountDownLatch begun = new CountDownLatch(CALLERS);
          CompletableFuture<Boolean> all = new CompletableFuture<>();
          Mono<?> later =
              Mono.fromFuture(all, true).delayElement(Duration.ofMillis(100)).map(x -> value.get());
          Callable<Object> caller =
              () -> {
                begun.countDown();
                if (begun.getCount() == 0) {
                  all.complete(true);
                }
                return resultOf(finder.find(trial.first(), key, () -> shape.apply(later)));
              };
          trial.judge(
              Aspect.MISS, () -> assertThat(callTogether(caller)).containsOnly(value.get()));
          Supplier<?> ran = () -> shape.apply(Mono.just(ResponseEntity.ok("ran again")));
          trial.judge(
              Aspect.CACHED,
              () ->
                  assertThat(resultOf(finder.find(trial.first(), key, ran)))
                      .isEqualTo(value.get()));
        };
    // RedisCacheManager cannot write such a value, and on Boot 4 then leaves a subscriber waiting.
    return Value.PLAIN
        .comparedWith(Provider.CAFFEINE)
        .with("spring.application.name=crowded")
        .row(CALLERS + " callers at once each get a " + name, script, finder.type());
  }

  private static List<Object> callTogether(Callable<Object> caller) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(CALLERS);
    try {
      List<Object> results = new ArrayList<>();
      for (Future<Object> call : threads.invokeAll(Collections.nCopies(CALLERS, caller))) {
        results.add(call.get());
      }
      return results;
    } finally {
      threads.shutdownNow();
    }
  }

  private static Object resultOf(Object returned) {
    if (returned instanceof Publisher<?> publisher) {
      return Flux.from(publisher).single().block(PATIENCE);
    }
    return returned instanceof CompletableFuture<?> future ? future.join() : returned;
  }

  private static void clearSaveFind(Trial trial) {
    Products products = trial.bean(Products.class);
    for (int round = 0; round < 20; round++) {
      String name = "saved in round " + round;
      products.clear().block(PATIENCE);
      products.save(7, name).block(PATIENCE);
      trial.judge(
          Aspect.CACHED, () -> assertThat(products.find(7).block(PATIENCE)).isEqualTo(name));
    }
  }

  private static void evictByForm(Trial trial) {
    Customers customers = trial.bean(Customers.class);
    customers.find(1L, "old");
    trial.judge(Aspect.CACHED, () -> assertThat(customers.find(1L, "new")).isEqualTo("old"));
    customers.update(new Form("1"));
    trial.judge(Aspect.EVICTED, () -> assertThat(customers.find(1L, "new")).isEqualTo("new"));
  }

  private static Row neverCalled(String missing, Class<?> service) {
    Finder finder = Finder.returning(String.class);
    Row.Script script =
        trial -> {
          finder.findOr(trial.first(), "key", "old");
          trial.judge(
              Aspect.CACHED,
              () -> assertThat(finder.findOr(trial.first(), "key", "new")).isEqualTo("old"));
        };
    return Application.onBootsManager()
        .with("spring.application.name=mistaken")
        .row(
            "a method that is never called names a missing " + missing,
            script,
            service,
            finder.type());
  }
}
