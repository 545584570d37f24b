package io.seawall.metrics;

import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.seawall.spi.StepInterceptor;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Makes loads, waits and calls of Redis children of their caller's observation, so that a trace
 * shows them. Work without such a parent, as in a warm-up, is not observed. Pass it to {@code
 * SeawallBuilder.intercept}.
 */
public final class SeawallObservations implements StepInterceptor {
  private final ObservationRegistry registry;
  private final @Nullable Observation parent;

  /** Observes in the given registry. */
  public SeawallObservations(ObservationRegistry registry) {
    this(Objects.requireNonNull(registry, "registry"), null);
  }

  private SeawallObservations(ObservationRegistry registry, @Nullable Observation parent) {
    this.registry = registry;
    this.parent = parent;
  }

  @Override
  public StepInterceptor forCurrentThread() {
    Observation current = registry.getCurrentObservation();
    return current == null || current.isNoop() ? NONE : new SeawallObservations(registry, current);
  }

  @Override
  public <S extends CompletionStage<?>, E extends Throwable> S around(
      Step step, String cache, Action<S, E> action) throws E {
    String name = step.name().toLowerCase(Locale.ROOT).replace('_', '-');
    Observation observation =
        Observation.createNotStarted("seawall.step", registry)
            .parentObservation(parent)
            .contextualName("seawall " + name)
            .lowCardinalityKeyValue("step", name)
            .lowCardinalityKeyValue("cache", cache)
            .start();
    // Only a loader runs code of the application's, whose own observations belong inside.
    Observation.Scope scope = step == Step.LOAD ? observation.openScope() : Observation.Scope.NOOP;
    S stage;
    try (scope) {
      stage = action.start();
    } catch (Throwable failure) {
      stop(observation, failure);
      throw failure;
    }
    stage.whenComplete((result, failure) -> stop(observation, failure));
    return stage;
  }

  private static void stop(Observation observation, @Nullable Throwable failure) {
    if (failure != null) {
      Throwable cause = failure.getCause();
      observation.error(failure instanceof CompletionException && cause != null ? cause : failure);
    }
    observation.stop();
  }
}
