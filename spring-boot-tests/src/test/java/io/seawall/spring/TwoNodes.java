package io.seawall.spring;

import io.seawall.CacheStats;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.context.ConfigurableApplicationContext;

/** Two applications on one Redis and one source, shared by the tests that extend this. */
abstract class TwoNodes {
  static final Source SOURCE = Catalog.SOURCE;

  // Without a lag to wait out, what is loaded just after a write stays cached.
  private static final String[] FLEET = Apps.fleet("seawall.defaults.source-lag=0");
  private static final AtomicLong IDS = new AtomicLong();

  static final ConfigurableApplicationContext APP_A = Apps.start(Catalog.class, FLEET);
  static final ConfigurableApplicationContext APP_B = Apps.start(Catalog.class, FLEET);

  final Catalog a = APP_A.getBean(Catalog.class);
  final Catalog b = APP_B.getBean(Catalog.class);

  /** A key that no other test has used, nor the next nine. */
  final long id = IDS.addAndGet(10);

  @BeforeEach
  @AfterEach
  void resetSource() {
    SOURCE.reset();
  }

  Catalog.Item item(String version) {
    return new Catalog.Item(id, version);
  }

  /** Holds a load on A, and returns once five callers on each node wait behind it. */
  <T> List<Future<T>> crowd(String cache, Function<Catalog, Callable<T>> call) {
    CacheStats beforeA = Apps.guarded(APP_A, cache).stats();
    CacheStats beforeB = Apps.guarded(APP_B, cache).stats();
    SOURCE.hold();
    List<Future<T>> calls = new ArrayList<>(List.of(Apps.inThread(call.apply(a))));
    Apps.until(() -> SOURCE.loads() == 1);
    for (int i = 0; i < 5; i++) {
      calls.add(Apps.inThread(call.apply(a)));
      calls.add(Apps.inThread(call.apply(b)));
    }
    Apps.until(() -> Apps.guarded(APP_A, cache).stats().waits() >= beforeA.waits() + 5);
    Apps.until(() -> Apps.guarded(APP_B, cache).stats().waits() >= beforeB.waits() + 4);
    Apps.until(() -> Apps.guarded(APP_B, cache).stats().leaseWaits() > beforeB.leaseWaits());
    return calls;
  }
}
