package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.springframework.context.ConfigurableApplicationContext;
import reactor.core.scheduler.Schedulers;

/** Kotlin's suspending functions, in a cache without a local tier, whose callers wait longest. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(60)
class SuspendingTest {
  private final ConfigurableApplicationContext app =
      Apps.start(
          Suspending.class,
          Apps.fleet(
              "seawall.defaults.strict=true",
              "seawall.defaults.source-lag=0",
              // A local hit answers before the caller has suspended.
              "seawall.caches.codes.strict=false"));
  private final Suspending service = app.getBean(Suspending.class);

  @BeforeEach
  void reset() {
    SuspendingKt.getLoads().set(0);
  }

  @AfterAll
  void close() {
    app.close();
  }

  @Test
  void fiftyCallersMakeOneLoad() {
    GuardedCache<?, ?> names = Apps.guarded(app, "names");
    assertThat(SuspendingKt.crowd(service, 50, () -> names.stats().waits() >= 49))
        .hasSize(50)
        .containsOnly("load 1");
    SuspendingKt.rename(service, 1);
    assertThat(SuspendingKt.name(service, 1)).isEqualTo("load 2");
  }

  @Test
  void nullsValueClassesAndFlowsAreCached() {
    for (int i = 0; i < 2; i++) {
      assertThat(SuspendingKt.name(service, -1)).isNull();
      assertThat(SuspendingKt.code(service)).isEqualTo("2");
      assertThat(SuspendingKt.flow(service)).containsExactly(3, 0);
    }
    assertThat(SuspendingKt.getLoads()).hasValue(3);
  }

  @Test
  void aCallerMayBlockAfterItGotAValueClass() {
    assertThat(Schedulers.isNonBlockingThread(SuspendingKt.threadAfterCode(service))).isFalse();
  }

  @Test
  void theFunctionSeesItsCallersThreadLocals() {
    assertThat(SuspendingKt.greetWithContext(service, "French")).isEqualTo("in French");
    SuspendingKt.getLanguage().set("German");
    try {
      assertThat(SuspendingKt.greetUnconfined(service)).isEqualTo("in German");
    } finally {
      SuspendingKt.getLanguage().remove();
    }
  }
}
