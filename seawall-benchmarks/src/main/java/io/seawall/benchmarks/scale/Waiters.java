package io.seawall.benchmarks.scale;

import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.benchmarks.report.Heap;
import io.seawall.benchmarks.report.Validity;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Many callers wait for one load, which is held until all have arrived. They use {@code getAsync},
 * because with thousands of threads the figures would be those of the kernel's scheduler.
 */
final class Waiters {
  private static final String KEY = "key";
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private Waiters() {}

  static void measure(Costs costs) {
    try (Nodes nodes = new Nodes()) {
      Seawall node = nodes.start();
      CompletableFuture<Void> loading = new CompletableFuture<>();
      CompletableFuture<String> row = new CompletableFuture<>();
      GuardedCache<String, String> cache =
          Nodes.cache(node, "rows")
              .loadTimeout(PATIENCE)
              .build(
                  key -> {
                    loading.complete(null);
                    return row.get();
                  });
      cache.getAsync(KEY);
      Nodes.await("the load begins", loading::isDone);

      List<CompletableFuture<@Nullable String>> answers = new ArrayList<>();
      long before = Heap.live();
      costs.time(
          "Join",
          () -> {
            while (answers.size() < costs.size) {
              answers.add(cache.getAsync(KEY));
            }
            Nodes.await("every caller waits", () -> node.status().waitingCallers() >= costs.size);
          });
      costs.memory("Heap", Heap.live() - before);
      String value = Nodes.value(KEY);
      costs.time(
          "Answer",
          () -> {
            row.complete(value);
            answers.forEach(CompletableFuture::join);
          });
      Validity.verify(
          answers.stream().allMatch(answer -> value.equals(answer.join()))
              && cache.stats().loads() == 1,
          "one load answered every caller");
    }
  }
}
