package io.seawall.spi;

import io.seawall.AsyncLoader;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The tenant that a call began with, for its reads and writes on other threads. It changes only
 * what the caches see, so the application's code must run {@link #outside} it.
 *
 * @param tenant null means no tenant
 */
public record TenantBinding(@Nullable String tenant) {
  private static final ThreadLocal<TenantBinding> BOUND = new ThreadLocal<>();

  /** Some work on the calling thread. */
  @FunctionalInterface
  public interface Work<T extends @Nullable Object, E extends Throwable> {
    /** Does it. */
    T run() throws E;
  }

  /**
   * A loader that finds its own tenant, and fails if that is the wrong one. So it may be called on
   * any thread.
   */
  @FunctionalInterface
  public interface CheckingLoader<K, V> extends AsyncLoader<K, V> {}

  /** The thread's bound tenant, or else the application's. */
  public static @Nullable String current(Supplier<@Nullable String> application) {
    TenantBinding bound = BOUND.get();
    return bound == null ? application.get() : bound.tenant;
  }

  /** Runs the work with the thread's own tenant. */
  public static <T extends @Nullable Object, E extends Throwable> T outside(Work<T, E> work)
      throws E {
    return with(null, work);
  }

  /** Runs the work with this tenant. */
  public <T extends @Nullable Object, E extends Throwable> T around(Work<T, E> work) throws E {
    return with(this, work);
  }

  private static <T extends @Nullable Object, E extends Throwable> T with(
      @Nullable TenantBinding binding, Work<T, E> work) throws E {
    TenantBinding outer = BOUND.get();
    BOUND.set(binding);
    try {
      return work.run();
    } finally {
      BOUND.set(outer);
    }
  }
}
