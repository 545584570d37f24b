package io.seawall.spring;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** What a trace shows of a request. */
class ObservationTest {
  @Configuration(proxyBeanMethods = false)
  @Import(Rows.class)
  static class Traced implements ObservationHandler<Observation.Context> {
    final Queue<String> ended = new ConcurrentLinkedQueue<>();

    @Bean
    ObservationRegistry registry() {
      ObservationRegistry registry = ObservationRegistry.create();
      registry.observationConfig().observationHandler(this);
      return registry;
    }

    @Override
    public void onStop(Observation.Context context) {
      ended.add(path(context) + (context.getError() == null ? "" : " failed"));
    }

    @Override
    public boolean supportsContext(Observation.Context context) {
      return true;
    }

    private static String path(Observation.ContextView context) {
      String name = requireNonNullElse(context.getContextualName(), context.getName());
      var parent = context.getParentObservation();
      return parent == null ? name : path(parent.getContextView()) + " > " + name;
    }
  }

  static class Rows {
    static final Source SOURCE = new Source();

    @Autowired ObjectProvider<ObservationRegistry> registry;

    @Cacheable("rows")
    public String find(long id) {
      return Observation.createNotStarted("query", registry.getObject()).observe(SOURCE::read);
    }

    @Cacheable("deferred")
    public CompletableFuture<String> fail(long id) {
      return CompletableFuture.failedFuture(new IllegalStateException());
    }

    @CacheEvict("rows")
    public void evict(long id) {}
  }

  @Test
  void loadsWaitsAndRedisCallsAreChildrenOfTheirRequests() {
    String[] fleet =
        Apps.fleet("seawall.observations=true", "seawall.caches.deferred.load-on-any-thread=true");
    try (var app = Apps.start(Traced.class, fleet)) {
      Rows rows = app.getBean(Rows.class);
      Rows.SOURCE.hold();
      Future<?> first = request(app, "first", () -> rows.find(1));
      Apps.until(Rows.SOURCE::isWaitedFor);
      Future<?> second = request(app, "second", () -> rows.find(1));
      Queue<String> ended = app.getBean(Traced.class).ended;
      Apps.until(() -> Apps.guarded(app, "rows").stats().waits() == 1);
      Rows.SOURCE.release();
      Apps.resultOf(first);
      Apps.resultOf(second);
      Apps.resultOf(request(app, "hit", () -> rows.find(1)));
      Apps.resultOf(request(app, "write", () -> rows.evict(1)));
      Apps.resultOf(request(app, "later", () -> rows.fail(1).exceptionally(e -> "").join()));

      await()
          .atMost(Apps.PATIENCE)
          .untilAsserted(
              () ->
                  assertThat(ended)
                      .contains(
                          "first > seawall redis-read",
                          "first > seawall redis-claim",
                          "first > seawall load > query",
                          "first > seawall redis-fill",
                          "second > seawall wait-for-load",
                          "write > seawall redis-write",
                          "later > seawall load failed")
                      .noneMatch(path -> path.startsWith("hit >")));
    }
  }

  @Test
  void withoutTracingThereAreNone() {
    try (var app = Apps.start(Traced.class, Apps.fleet())) {
      Apps.resultOf(request(app, "request", () -> app.getBean(Rows.class).find(1)));
      assertThat(app.getBean(Traced.class).ended).containsExactly("request > query", "request");
    }
  }

  private static Future<?> request(ApplicationContext app, String name, Runnable work) {
    Observation request =
        Observation.createNotStarted(name, app.getBean(ObservationRegistry.class));
    return Apps.inThread(Executors.callable(() -> request.observe(work)));
  }
}
