package io.seawall;

import io.seawall.internal.key.Tenants;
import io.seawall.spi.TenantBinding;
import java.util.Collection;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What Seawall needs to work for a tenant on its own threads. Without it, a tenant's asynchronous
 * loads and refreshes start on their caller's thread, and filters and warm-ups serve only callers
 * without a tenant.
 */
public final class TenantSettings {
  private @Nullable BiConsumer<String, Runnable> runner;
  private @Nullable Supplier<? extends Collection<String>> all;

  TenantSettings() {}

  /** Runs a task on the calling thread as the tenant, and restores the thread afterwards. */
  public TenantSettings runAs(BiConsumer<String, Runnable> tenantRunner) {
    runner = Objects.requireNonNull(tenantRunner, "runAs");
    return this;
  }

  /** Lists the tenants. The key streams of filters and warm-ups are then opened once as each. */
  public TenantSettings all(Supplier<? extends Collection<String>> tenants) {
    all = Objects.requireNonNull(tenants, "all");
    return this;
  }

  Tenants toTenants(Supplier<@Nullable String> current) {
    if (all != null && runner == null) {
      throw new IllegalArgumentException(
          "The tenant setting all needs runAs, to scan as each tenant");
    }
    return new Tenants(() -> TenantBinding.current(current), runner, all);
  }
}
