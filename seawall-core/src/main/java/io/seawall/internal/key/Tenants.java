package io.seawall.internal.key;

import java.util.Collection;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a node finds its tenants.
 *
 * @param runner runs a task as a tenant; null if only a caller's own thread has one
 * @param all lists them, for filters and warm-ups; it needs the runner
 */
public record Tenants(
    Supplier<@Nullable String> current,
    @Nullable BiConsumer<String, Runnable> runner,
    @Nullable Supplier<? extends Collection<String>> all) {
  /** Runs the task as each tenant that is listed. Without a list it runs once, with no tenant. */
  public void forEach(Runnable task) {
    if (all == null || runner == null) {
      task.run();
    } else {
      all.get().forEach(tenant -> runner.accept(tenant, task));
    }
  }
}
