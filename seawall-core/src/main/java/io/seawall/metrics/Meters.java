package io.seawall.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.BaseUnits;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Registers meters that share some tags. docs/metrics.md says what each one means. */
record Meters(Registrations registrations, Tags tags) {
  Meters with(String key, String value) {
    return with(Tags.of(key, value));
  }

  Meters with(String key, Enum<?> value) {
    return with(key, value.name().toLowerCase(Locale.ROOT));
  }

  Meters with(Iterable<Tag> more) {
    return new Meters(registrations, tags.and(more));
  }

  /** Micrometer holds a counter's object weakly and its function strongly, so this is both. */
  void counter(String name, LongSupplier count) {
    registrations.add(
        FunctionCounter.builder(name, count, same -> (double) count.getAsLong()).tags(tags)
            ::register);
  }

  void timer(String name, LongSupplier count, LongSupplier nanos) {
    registrations.add(
        FunctionTimer.builder(
                    name,
                    count,
                    same -> count.getAsLong(),
                    same -> (double) nanos.getAsLong(),
                    TimeUnit.NANOSECONDS)
                .tags(tags)
            ::register);
  }

  void gauge(String name, Supplier<Number> value) {
    registrations.add(Gauge.builder(name, value).tags(tags)::register);
  }

  void bytes(String name, Supplier<Number> value) {
    registrations.add(Gauge.builder(name, value).baseUnit(BaseUnits.BYTES).tags(tags)::register);
  }

  void time(String name, Supplier<Duration> value) {
    registrations.add(
        TimeGauge.builder(name, () -> value.get().toNanos(), TimeUnit.NANOSECONDS).tags(tags)
            ::register);
  }

  void flag(String name, BooleanSupplier holds) {
    gauge(name, () -> holds.getAsBoolean() ? 1 : 0);
  }

  /** One flag for each state, so that a query names the state and not a number. */
  <E extends Enum<E>> void states(String name, E[] states, Supplier<E> current) {
    for (E state : states) {
      with("state", state).flag(name, () -> current.get() == state);
    }
  }
}
