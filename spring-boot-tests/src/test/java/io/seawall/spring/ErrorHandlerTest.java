package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.seawall.LoadRejectedException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.cache.Cache;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.CachingConfigurer;
import org.springframework.cache.interceptor.CacheErrorHandler;
import org.springframework.cache.interceptor.SimpleCacheErrorHandler;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import reactor.core.publisher.Mono;

/** The application's handler hears of the cache's failures, and never of the method's. */
class ErrorHandlerTest {
  private static final Source SOURCE = new Source();
  private static final List<RuntimeException> HEARD = new CopyOnWriteArrayList<>();

  static class Rows {

    @Cacheable("rows")
    public String text(long id) {
      return SOURCE.read();
    }

    @Cacheable("rows")
    public Mono<String> textLater(long id) {
      return Mono.fromSupplier(SOURCE::read);
    }

    @Cacheable("rows")
    public Integer number(long id) {
      return 7;
    }
  }

  /** Uses a cached method while the application closes. */
  record LastUser(Rows rows, List<String> answers) implements DisposableBean {
    @Override
    public void destroy() {
      answers.add(rows.text(9));
    }
  }

  @Import(Rows.class)
  static class Lenient implements CachingConfigurer {
    @Override
    public CacheErrorHandler errorHandler() {
      return new SimpleCacheErrorHandler() {
        @Override
        public void handleCacheGetError(RuntimeException error, Cache cache, Object key) {
          HEARD.add(error);
        }
      };
    }

    @Bean
    LastUser lastUser(Rows rows) {
      return new LastUser(rows, new ArrayList<>());
    }
  }

  @BeforeEach
  @AfterEach
  void reset() {
    SOURCE.reset();
    HEARD.clear();
  }

  @Test
  void aFailureThatTheHandlerSwallowsRunsTheMethod() {
    try (var app = Apps.start(Lenient.class)) {
      Rows rows = app.getBean(Rows.class);
      rows.number(1);

      assertThat(List.of(rows.text(1), rows.textLater(1).block())).containsOnly("v1");
      assertThat(HEARD).hasSize(2).allMatch(error -> error.getMessage().contains("Rows.text"));
    }
  }

  @Test
  void aMethodsFailureReachesEveryCallerWhoSharedItAndNotTheHandler() {
    try (var app = Apps.start(Lenient.class)) {
      Rows rows = app.getBean(Rows.class);
      RuntimeException failure = new IllegalStateException("the method's");
      SOURCE.failWith(failure);
      SOURCE.hold();
      List<Future<Throwable>> calls =
          Stream.generate(() -> Apps.inThread(() -> catchThrowable(() -> rows.text(1))))
              .limit(3)
              .toList();
      Apps.until(() -> Apps.guarded(app, "rows").stats().waits() == 2);
      SOURCE.release();

      assertThat(calls).map(Apps::resultOf).containsOnly(failure);
      assertThat(catchThrowable(() -> rows.textLater(1).block())).isSameAs(failure);
      assertThat(SOURCE.loads()).isEqualTo(2);
      assertThat(HEARD).isEmpty();
      SOURCE.reset();
    }
  }

  @Test
  void theHandlerHearsOfARejectionButCannotWaiveTheSourcesLimit() {
    try (var app =
        Apps.start(
            Lenient.class,
            "seawall.sources.default.max-concurrent-loads=1",
            "seawall.defaults.max-wait=1ms")) {
      Rows rows = app.getBean(Rows.class);
      SOURCE.hold();
      Future<String> first = Apps.inThread(() -> rows.text(1));
      Apps.until(SOURCE::isWaitedFor);

      Throwable rejection = catchThrowable(() -> rows.text(2));
      SOURCE.release();

      assertThat(HEARD)
          .singleElement()
          .isSameAs(rejection)
          .isInstanceOf(LoadRejectedException.class);
      assertThat(Apps.resultOf(first)).isEqualTo("v1");
    }
  }

  @Test
  void aBeanMayCallACachedMethodWhileItIsDestroyed() {
    LastUser user;
    try (var app = Apps.start(Lenient.class)) {
      user = app.getBean(LastUser.class);
    }

    assertThat(user.answers).containsExactly("v1");
    assertThat(HEARD).isEmpty();
  }
}
