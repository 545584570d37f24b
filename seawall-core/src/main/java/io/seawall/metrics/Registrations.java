package io.seawall.metrics;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The meters in one registry. The lock keeps a cache that is being built from outlasting close. */
final class Registrations {
  private final MeterRegistry registry;
  private final List<Meter> meters = new ArrayList<>();
  private boolean closed;

  Registrations(MeterRegistry registry) {
    this.registry = registry;
  }

  synchronized void add(Function<MeterRegistry, Meter> registration) {
    if (!closed) {
      meters.add(registration.apply(registry));
    }
  }

  synchronized void close() {
    closed = true;
    meters.forEach(registry::remove);
    meters.clear();
  }
}
