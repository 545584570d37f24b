package io.seawall.benchmarks.jmh;

import static io.seawall.benchmarks.report.Metric.ALLOCATION;
import static io.seawall.benchmarks.report.Metric.BITS_PER_KEY;
import static io.seawall.benchmarks.report.Metric.BUILD_HEAP;
import static io.seawall.benchmarks.report.Metric.BUILD_TIME;
import static io.seawall.benchmarks.report.Metric.FALSE_POSITIVES;
import static io.seawall.benchmarks.report.Metric.FETCH_HEAP;
import static io.seawall.benchmarks.report.Metric.FETCH_TIME;
import static io.seawall.benchmarks.report.Metric.SPEED;

import io.seawall.benchmarks.report.Contest;
import io.seawall.benchmarks.report.Target;
import java.util.List;

/** Reads of absent keys that a Bloom filter turns away. */
final class FilterSuite {
  private static final long MILLION = 1_000_000;

  private static final Entrant SEAWALL =
      new Entrant("Seawall at 1%, through get", rig -> FilterSetUps.oneNode(rig, MILLION, 0.01));
  private static final Entrant FINER =
      new Entrant("Seawall at 0.1%, through get", rig -> FilterSetUps.oneNode(rig, MILLION, 0.001));
  private static final Entrant GUAVA =
      new Entrant("Guava at 1%, bare probe", rig -> GuavaSetUps.filter(MILLION, 0.01));
  private static final Entrant REDISSON =
      new Entrant("Redisson at 1%, bare probe", rig -> RedissonSetUps.filter(rig, MILLION, 0.01));
  private static final Entrant LARGE =
      new Entrant(
          "Seawall at 1%, two nodes",
          rig -> FilterSetUps.twoNodes(rig, (rig.isQuick() ? 5 : 100) * MILLION, 0.01));

  private FilterSuite() {}

  static Contest<Entrant> rejections() {
    return new Contest<>(
        "filter",
        "Rejection among a million keys, 2 threads",
        List.of(SPEED, ALLOCATION, FALSE_POSITIVES, BITS_PER_KEY),
        List.of(SEAWALL, FINER, GUAVA, REDISSON),
        List.of(
            withinATenth(SEAWALL, 1),
            withinATenth(FINER, 0.1),
            Target.of("Bits per key at 1%", SEAWALL, BITS_PER_KEY).atMost(11),
            Target.of("Speed", SEAWALL, SPEED).against(GUAVA).atLeast(2),
            Target.of("Speed", SEAWALL, SPEED).against(REDISSON).atLeast(50)));
  }

  static Contest<Entrant> scale() {
    return new Contest<>(
        "filter-scale",
        "Filter of 100 million keys (5 million in a quick run), 2 threads",
        List.of(
            BUILD_TIME, BUILD_HEAP, FETCH_TIME, FETCH_HEAP, SPEED, FALSE_POSITIVES, BITS_PER_KEY),
        List.of(LARGE),
        List.of(
            Target.of("Heap of the node that builds, in filter sizes", LARGE, BUILD_HEAP).atMost(2),
            Target.of("Heap of the node that fetches, in filter sizes", LARGE, FETCH_HEAP)
                .atMost(2),
            withinATenth(LARGE, 1)));
  }

  private static Target withinATenth(Entrant subject, double percent) {
    return Target.of("False positives, asked for " + percent + "%", subject, FALSE_POSITIVES)
        .atLeast(0.9 * percent)
        .atMost(1.1 * percent);
  }
}
