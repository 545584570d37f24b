package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.GuardedCache;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.aspectj.lang.ProceedingJoinPoint;
import org.aspectj.lang.annotation.Around;
import org.aspectj.lang.annotation.Aspect;
import org.aspectj.lang.annotation.Before;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.annotation.Order;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import reactor.core.publisher.Mono;

/** Advice around the caching runs once for a call, and what it makes of a result is not stored. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class OuterAdviceTest {
  private static final Source SOURCE = new Source();
  private static final List<String> ADVICE = new CopyOnWriteArrayList<>();

  @Configuration(proxyBeanMethods = false)
  @EnableAsync
  @Import({Quotes.class, Outer.class, Inner.class})
  static class Beans {
    @Bean(destroyMethod = "shutdownNow")
    ExecutorService taskExecutor() {
      return Executors.newSingleThreadExecutor(task -> new Thread(task, "only"));
    }
  }

  static class Quotes {
    @Async
    @Cacheable("quotes")
    public CompletableFuture<String> async(String key) {
      return CompletableFuture.completedFuture(
          SOURCE.read() + " on " + Thread.currentThread().getName());
    }

    @Async
    @Cacheable("logical")
    public CompletableFuture<String> asyncRefreshed(String key) {
      return CompletableFuture.completedFuture(SOURCE.read());
    }

    @Cacheable("quotes")
    public CompletableFuture<String> future(String key) {
      return CompletableFuture.completedFuture(SOURCE.read());
    }

    @Cacheable("quotes")
    public Mono<String> mono(String key) {
      return Mono.fromSupplier(SOURCE::read);
    }

    @Cacheable("logical")
    public String blocking(String key) {
      return SOURCE.read();
    }
  }

  @Aspect
  @Order(0)
  static class Outer {
    @Around("execution(* future(..))")
    Object aroundFuture(ProceedingJoinPoint call) throws Throwable {
      ADVICE.add("outer");
      return ((CompletableFuture<?>) call.proceed())
          .handle((value, failure) -> failure == null ? "<" + value + ">" : "fallback");
    }

    @Around("execution(* mono(..))")
    Object aroundMono(ProceedingJoinPoint call) throws Throwable {
      ADVICE.add("outer");
      return ((Mono<?>) call.proceed()).map(value -> "<" + value + ">").onErrorReturn("fallback");
    }

    @Around("execution(* blocking(..))")
    Object aroundBlocking(ProceedingJoinPoint call) throws Throwable {
      try {
        return "<" + call.proceed() + ">";
      } catch (IllegalArgumentException e) {
        return "fallback";
      }
    }
  }

  @Aspect
  static class Inner {
    @Before("execution(* future(..)) || execution(* mono(..))")
    void before() {
      ADVICE.add("inner");
    }
  }

  private final ConfigurableApplicationContext app =
      Apps.start(
          Beans.class,
          Apps.fleet(
              "seawall.caches.logical.ttl=100ms",
              "seawall.caches.logical.stale-while-revalidate=forever"));
  private final Quotes quotes = app.getBean(Quotes.class);

  @BeforeEach
  void reset() {
    SOURCE.reset();
    ADVICE.clear();
  }

  @AfterAll
  void close() {
    app.close();
  }

  @Test
  void anAsyncMethodNeedsOnlyOneOfItsExecutorsThreads() {
    Exception failure = new Exception("checked");
    SOURCE.failWith(failure);
    assertThatThrownBy(() -> Apps.resultOf(quotes.async("async"))).rootCause().isSameAs(failure);
    SOURCE.reset();

    assertThat(Apps.resultOf(quotes.async("async"))).isEqualTo("v1 on only");
    assertThat(Apps.resultOf(quotes.async("async"))).isEqualTo("v1 on only");
    assertThat(SOURCE.loads()).isOne();
  }

  @Test
  void anAsyncMethodIsRefreshedInTheBackground() {
    assertThat(Apps.resultOf(quotes.asyncRefreshed("async"))).isEqualTo("v1");
    SOURCE.hold();
    SOURCE.version = "v2";
    Apps.until(
        () -> Apps.resultOf(quotes.asyncRefreshed("async")).equals("v1") && SOURCE.isWaitedFor());
    assertThat(Apps.resultOf(quotes.asyncRefreshed("async"))).isEqualTo("v1");
    SOURCE.release();

    Apps.until(() -> Apps.resultOf(quotes.asyncRefreshed("async")).equals("v2"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"future", "mono"})
  void aDeferredMissGoesThroughEachAdviceOnce(String form) {
    Supplier<String> call =
        () ->
            Apps.resultOf(form.equals("mono") ? quotes.mono(form).toFuture() : quotes.future(form));
    SOURCE.failWith(new IllegalArgumentException());
    assertThat(call.get()).isEqualTo("fallback");
    SOURCE.reset();

    assertThat(call.get()).isEqualTo("<v1>");
    assertThat(ADVICE).containsExactly("outer", "inner", "outer", "inner");
  }

  @Test
  void aRefreshStoresWhatTheMethodReturned() {
    assertThat(quotes.blocking("refreshed")).isEqualTo("<v1>");
    SOURCE.version = "v2";

    Apps.until(() -> quotes.blocking("refreshed").contains("v2"));
    assertThat(quotes.blocking("refreshed")).isEqualTo("<v2>");
  }

  @Test
  void aLoadByKeyStoresNoFallback() {
    GuardedCache<Object, Object> cache = Apps.guarded(app, "logical");
    RuntimeException failure = new IllegalArgumentException();
    SOURCE.failWith(failure);
    assertThatThrownBy(() -> cache.get("by key")).isSameAs(failure);
    SOURCE.reset();

    assertThat(cache.get("by key")).isEqualTo("v1");
  }
}
