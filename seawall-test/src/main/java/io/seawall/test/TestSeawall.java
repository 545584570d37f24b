package io.seawall.test;

import io.seawall.Seawall;
import io.seawall.SeawallBuilder;
import io.seawall.spi.StepInterceptor;
import io.seawall.spi.StepInterceptor.Step;
import io.seawall.spi.TenantBinding;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;

/** A real node for tests. It uses no Redis, its clock can be advanced, and its source can fail. */
public final class TestSeawall implements AutoCloseable {
  /** Longer than any lag window, in which a load would be cached only briefly. */
  private static final Duration BETWEEN_TESTS = Duration.ofDays(1);

  private final AtomicLong skippedMillis = new AtomicLong();
  private final Seawall seawall;
  private volatile Predicate<String> failing = cache -> false;

  private TestSeawall(SeawallBuilder builder) {
    seawall = builder.forTests(skippedMillis::get).intercept(new FailingSource()).build();
  }

  /** Starts a node with the default settings. */
  public static TestSeawall start() {
    return start(Seawall.builder());
  }

  /** Starts a node with the application's settings, except for their Redis. */
  public static TestSeawall start(SeawallBuilder builder) {
    return new TestSeawall(builder);
  }

  /** The node, to build caches on. */
  public Seawall seawall() {
    return seawall;
  }

  /** Lets this much time pass at once for every cache. The clock runs on in real time as well. */
  public void advance(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("The clock cannot go back, as by " + time);
    }
    skippedMillis.addAndGet(time.toMillis());
  }

  /**
   * Makes loads fail as a lost connection does, without calling their loaders. Callers get a stale
   * value, else the fallback, else an {@link UncheckedIOException}.
   *
   * @param caches the names of the caches whose loads fail; none means all
   */
  public void failSource(String... caches) {
    Set<String> names = Set.copyOf(List.of(caches));
    names.forEach(seawall.monitor()::cache);
    failing = names.isEmpty() ? cache -> true : names::contains;
  }

  /** Ends {@link #failSource}. A circuit breaker that has opened tries again a second later. */
  public void restoreSource() {
    failing = cache -> false;
  }

  /** Restores the source and empties every cache, for all tenants. Counts and filters stay. */
  public void reset() {
    restoreSource();
    // On another thread, since the caller's transaction would hold the writes back.
    CompletableFuture.runAsync(
            () ->
                seawall
                    .monitor()
                    .caches()
                    .forEach(cache -> new TenantBinding(null).around(cache::clear)))
        .join();
    advance(BETWEEN_TESTS);
  }

  @Override
  public void close() {
    seawall.close();
  }

  private final class FailingSource implements StepInterceptor {
    @Override
    public <S extends CompletionStage<?>, E extends Throwable> S around(
        Step step, String cache, Action<S, E> action) throws E {
      if (step == Step.LOAD && failing.test(cache)) {
        throw new UncheckedIOException(
            new ConnectException("The test has failed the source of cache '" + cache + "'"));
      }
      return action.start();
    }
  }
}
