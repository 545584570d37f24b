package io.seawall.cli.drill;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Counts queries, from when a cache asks for one or more rows until it has the answer. */
final class QueryMeter {
  private static final int STEP_MILLIS = 100;

  private final LongSupplier nanoClock;
  private final long startNanos;
  private final Map<String, Integer> underWayByKey = new HashMap<>();
  private final List<Integer> begunByStep = new ArrayList<>();
  private final List<Integer> peakByStep = new ArrayList<>();
  private int underWay;
  private long overlapping;
  private long failed;

  QueryMeter(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
    this.startNanos = nanoClock.getAsLong();
  }

  synchronized void begin(Set<String> keys) {
    int step = advance();
    underWay++;
    begunByStep.set(step, begunByStep.get(step) + 1);
    peakByStep.set(step, Math.max(peakByStep.get(step), underWay));
    if (keys.stream().anyMatch(underWayByKey::containsKey)) {
      overlapping++;
    }
    keys.forEach(key -> underWayByKey.merge(key, 1, Integer::sum));
  }

  synchronized void end(Set<String> keys, boolean succeeded) {
    advance();
    underWay--;
    for (String key : keys) {
      underWayByKey.computeIfPresent(key, (same, count) -> count == 1 ? null : count - 1);
    }
    if (!succeeded) {
      failed++;
    }
  }

  synchronized long queries() {
    return begunByStep.stream().mapToLong(Integer::longValue).sum();
  }

  synchronized int underWay() {
    return underWay;
  }

  synchronized int peak() {
    return peakByStep.stream().reduce(0, Math::max);
  }

  synchronized long overlapping() {
    return overlapping;
  }

  synchronized long failed() {
    return failed;
  }

  long elapsedMillis() {
    return TimeUnit.NANOSECONDS.toMillis(nanoClock.getAsLong() - startNanos);
  }

  synchronized Timeline timeline() {
    advance();
    return new Timeline(STEP_MILLIS, List.copyOf(begunByStep), List.copyOf(peakByStep));
  }

  /** Adds the steps up to now, through which the queries under way have lasted. */
  private int advance() {
    int step = (int) (elapsedMillis() / STEP_MILLIS);
    while (begunByStep.size() <= step) {
      begunByStep.add(0);
      peakByStep.add(underWay);
    }
    return step;
  }
}
