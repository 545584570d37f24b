package io.seawall.benchmarks;

import io.seawall.benchmarks.capacity.Capacity;
import io.seawall.benchmarks.jmh.Contests;
import io.seawall.benchmarks.protection.Protection;
import io.seawall.benchmarks.scale.Scale;
import io.seawall.benchmarks.scale.TagInvalidation;
import io.seawall.benchmarks.sliced.Cells;
import io.seawall.benchmarks.sliced.FeatureCells;
import io.seawall.benchmarks.sliced.ValueCells;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The groups of events that the command can name. */
enum Suite {
  LOCAL,
  FILTER,
  SPRING,
  UNUSUAL,
  REDIS,
  MISS,
  WRITE,
  REPLAY,
  PROTECTION,
  SCALE,
  WIDE,
  VALUES,
  FEATURES,
  HTTP,
  TRANSACTION,
  CAPACITY,
  FILTER_SCALE;

  List<Event> events(List<Path> traces) {
    return switch (this) {
      case LOCAL -> Event.jmh(Contests.LOCAL);
      case FILTER -> Event.jmh(Contests.FILTER);
      case SPRING -> Event.jmh(Contests.SPRING);
      case UNUSUAL -> Event.jmh(Contests.UNUSUAL);
      case REDIS -> Event.sliced(Cells.redis());
      case MISS -> Event.sliced(Cells.miss());
      case WRITE -> Event.sliced(Cells.write());
      case REPLAY -> Event.sliced(Cells.replay(traces));
      case PROTECTION ->
          List.of(
              Event.of(
                  "protection",
                  (options, markdown, progress) ->
                      Protection.run(
                          options.quick, options.storms, options.arrivals, markdown, progress)));
      case SCALE ->
          List.of(
              Event.of(
                  "scale",
                  (options, markdown, progress) -> Scale.run(options.quick, markdown, progress)));
      case CAPACITY ->
          List.of(
              Event.of(
                  "capacity",
                  (options, markdown, progress) ->
                      Capacity.run(options.quick, markdown, progress)));
      case VALUES -> Event.sliced(ValueCells.all());
      case FEATURES ->
          Stream.concat(Event.sliced(FeatureCells.all()).stream(), Stream.of(tagInvalidation()))
              .toList();
      case TRANSACTION -> Event.sliced(FeatureCells.transactions());
      case HTTP -> Event.sliced(Cells.http());
      case WIDE -> Event.sliced(Cells.wide());
      case FILTER_SCALE -> Event.jmh(Contests.FILTER_SCALE);
    };
  }

  private static Event tagInvalidation() {
    return new Event(
        "invalidate-tag",
        List.of(),
        (options, driver) ->
            TagInvalidation.run(options.quick ? 100_000 : 1_000_000, options.effort().roundsOr(3)));
  }

  /** Whether it runs when no suite is named. */
  boolean runsByDefault(boolean quick) {
    return switch (this) {
      case TRANSACTION, CAPACITY, FILTER_SCALE -> false;
      case FILTER, SPRING, UNUSUAL, SCALE, WIDE, VALUES, FEATURES, HTTP -> !quick;
      default -> true;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
