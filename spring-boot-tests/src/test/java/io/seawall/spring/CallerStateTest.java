package io.seawall.spring;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.context.ContextRegistry;
import io.seawall.lab.FaultProxy;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.cache.Cache;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.Caching;
import org.springframework.context.ConfigurableApplicationContext;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** A method that returns a future or a reactive type sees its caller's thread locals. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CallerStateTest {
  private static final ThreadLocal<String> TENANT = new ThreadLocal<>();
  private static final ThreadLocal<String> REGISTERED = new ThreadLocal<>();
  private static final AtomicInteger RUNS = new AtomicInteger();

  static class Rows {
    @Cacheable("rows")
    public CompletableFuture<String> future(String key) {
      return completedFuture(row());
    }

    @Cacheable(cacheNames = "rows", sync = true)
    public CompletableFuture<String> synced(String key) {
      return completedFuture(row());
    }

    @Cacheable({"rows", "more rows"})
    public CompletableFuture<String> twice(String key) {
      return completedFuture(row());
    }

    @Caching(
        cacheable = @Cacheable("rows"),
        put = @CachePut(value = "more rows", condition = "false"))
    public CompletableFuture<String> unprotected(String key) {
      return completedFuture(row());
    }

    @Cacheable("rows")
    public Mono<String> eager(String key) {
      return Mono.just(row());
    }

    @Cacheable("rows")
    public Mono<String> lazy(String key) {
      return Mono.fromSupplier(Rows::row);
    }

    @Cacheable("lists")
    public Flux<String> flux(String key) {
      return Flux.just(row());
    }

    @Cacheable(cacheNames = "rows", key = "#key")
    public CompletableFuture<String> given(String key, CompletableFuture<String> result) {
      RUNS.incrementAndGet();
      return result;
    }

    @Cacheable(cacheNames = "rows", key = "#key")
    public Mono<String> layered(String key, Rows below) {
      return Mono.just(key).publishOn(Schedulers.parallel()).flatMap(below::eager);
    }

    @Cacheable("anywhere")
    public CompletableFuture<String> anywhere(String key) {
      return completedFuture(row());
    }

    private static String row() {
      return TENANT.get() + "/" + REGISTERED.get();
    }
  }

  enum Form {
    FUTURE(Rows::future),
    SYNC(Rows::synced),
    TWO_CACHES(Rows::twice),
    BESIDE_A_PUT(Rows::unprotected),
    EAGER_MONO((rows, key) -> rows.eager(key).toFuture()),
    LAZY_MONO((rows, key) -> rows.lazy(key).toFuture()),
    FLUX((rows, key) -> rows.flux(key).single().toFuture()),
    AFTER_ANOTHER((rows, key) -> rows.lazy(key).flatMap(it -> rows.lazy(key + 2)).toFuture());

    final BiFunction<Rows, String, CompletableFuture<String>> call;

    Form(BiFunction<Rows, String, CompletableFuture<String>> call) {
      this.call = call;
    }
  }

  private final FaultProxy proxy = FaultProxy.to(Apps.REDIS.port());
  private final ConfigurableApplicationContext app =
      Apps.start(
          Rows.class,
          Apps.fleet(
              "spring.data.redis.url=" + proxy.uri(),
              "seawall.redis.timeout=5m",
              "seawall.caches.anywhere.load-on-any-thread=true"));
  private final Rows rows = app.getBean(Rows.class);

  CallerStateTest() {
    ContextRegistry.getInstance().registerThreadLocalAccessor("registered", REGISTERED);
  }

  @AfterAll
  void close() {
    app.close();
    proxy.close();
    ContextRegistry.getInstance().removeThreadLocalAccessor("registered");
  }

  @ParameterizedTest
  @EnumSource
  void aMissRunsOnItsCallersThread(Form form) {
    assertThat(with(TENANT, () -> form.call.apply(rows, newKey())).join()).isEqualTo("acme/null");
  }

  @Test
  void soDoesTheLoaderOfRetrieve() {
    Cache cache = Apps.cache(app, "rows");

    assertThat(
            with(TENANT, () -> cache.retrieve(newKey(), () -> completedFuture(Rows.row()))).join())
        .isEqualTo("acme/null");
  }

  @Test
  void oneThreadCanStartManyCallsThatShareOneLoad() {
    RUNS.set(0);
    String key = newKey();
    CompletableFuture<String> result = new CompletableFuture<>();
    List<CompletableFuture<String>> calls =
        Stream.generate(() -> rows.given(key, result)).limit(20).toList();
    result.complete("one");

    assertThat(calls).map(Apps::resultOf).containsOnly("one");
    assertThat(RUNS).hasValue(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"FUTURE", "TWO_CACHES", "EAGER_MONO", "FLUX"})
  void anEventLoopDoesNotWaitForRedisAndItsRegisteredStateIsCarried(Form form) {
    proxy.holdReplies();
    Future<CompletableFuture<String>> call =
        Mono.fromSupplier(() -> with(REGISTERED, () -> form.call.apply(rows, newKey())))
            .subscribeOn(Schedulers.parallel())
            .toFuture();

    assertThat(resultAfterRelease(call)).isEqualTo("null/acme");
  }

  @Test
  void norDoesTheThreadThatCompletesAnotherRead() {
    CompletableFuture<String> result = new CompletableFuture<>();
    var call =
        rows.given(newKey(), result)
            .thenApply(
                first -> {
                  proxy.holdReplies();
                  return rows.future(newKey());
                });
    result.complete("first");

    assertThat(resultAfterRelease(call)).isEqualTo("null/null");
  }

  @Test
  void norDoesAnyCallerOfACacheThatMayLoadOnAnyThread() {
    proxy.holdReplies();

    assertThat(resultAfterRelease(Apps.inThread(() -> with(TENANT, () -> rows.anywhere("a")))))
        .isEqualTo("null/null");
  }

  @Test
  void registeredStateLastsFromTheCallToALaterSubscription() {
    assertThat(with(REGISTERED, () -> rows.eager(newKey())).block()).isEqualTo("null/acme");
  }

  @Test
  void anOperatorMayAskForTheEntryThatItsOwnMethodIsLoading() {
    assertThat(rows.layered(newKey(), rows).block(Apps.PATIENCE.dividedBy(3))).isNotNull();
  }

  private String resultAfterRelease(Future<CompletableFuture<String>> call) {
    try {
      assertThat(Apps.resultOf(call)).isNotDone();
    } finally {
      proxy.release();
    }
    return Apps.resultOf(Apps.resultOf(call));
  }

  private static <T> T with(ThreadLocal<String> state, Supplier<T> call) {
    state.set("acme");
    try {
      return call.get();
    } finally {
      state.remove();
    }
  }

  private static String newKey() {
    return UUID.randomUUID().toString();
  }
}
