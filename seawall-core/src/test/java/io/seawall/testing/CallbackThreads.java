package io.seawall.testing;

import static io.seawall.testing.Fleet.eventually;

import io.seawall.GuardedCache;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;

/** The threads on which a node completes its callers' futures. */
public final class CallbackThreads {
  private CallbackThreads() {}

  /**
   * Blocks them all, each until it gets a permit of the returned semaphore. A future would not do,
   * since the pool adds a thread for each that waits for one.
   */
  public static Semaphore occupy(GuardedCache<Long, Object> cache) {
    int threads = Math.max(4, Runtime.getRuntime().availableProcessors());
    Semaphore gate = new Semaphore(0);
    AtomicInteger held = new AtomicInteger();
    for (long id = 100; id < 100 + threads; id++) {
      CompletableFuture<Object> row = new CompletableFuture<>();
      cache
          .getAsync(id, (key, control) -> row)
          .thenRun(
              () -> {
                held.incrementAndGet();
                gate.acquireUninterruptibly();
              });
      row.complete("row");
    }
    eventually().until(() -> held.get() == threads);
    return gate;
  }
}
