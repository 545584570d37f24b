package io.seawall.benchmarks;

import static io.seawall.benchmarks.Metric.ALLOCATION;
import static io.seawall.benchmarks.Metric.BITS_PER_KEY;
import static io.seawall.benchmarks.Metric.BUILD_HEAP;
import static io.seawall.benchmarks.Metric.BUILD_TIME;
import static io.seawall.benchmarks.Metric.FALSE_POSITIVES;
import static io.seawall.benchmarks.Metric.FETCH_HEAP;
import static io.seawall.benchmarks.Metric.FETCH_TIME;
import static io.seawall.benchmarks.Metric.SPEED;

import java.time.Duration;
import java.util.List;

/** Reads of absent keys that a Bloom filter turns away. */
final class FilterSuite {
  private static final long MILLION = 1_000_000;

  private static final Contender SEAWALL =
      new Contender("Seawall at 1%, through get", rig -> FilterSetUps.oneNode(rig, MILLION, 0.01));
  private static final Contender FINER =
      new Contender(
          "Seawall at 0.1%, through get", rig -> FilterSetUps.oneNode(rig, MILLION, 0.001));
  private static final Contender GUAVA =
      new Contender("Guava at 1%, bare probe", rig -> GuavaSetUps.filter(MILLION, 0.01));
  private static final Contender REDISSON =
      new Contender("Redisson at 1%, bare probe", rig -> RedissonSetUps.filter(rig, MILLION, 0.01));
  private static final Contender LARGE =
      new Contender(
          "Seawall at 1%, two nodes",
          rig -> FilterSetUps.twoNodes(rig, (rig.isQuick() ? 5 : 100) * MILLION, 0.01));

  private FilterSuite() {}

  static Contest rejections() {
    return new Contest(
        "Rejection among a million keys, 2 threads",
        2,
        Duration.ofSeconds(2),
        List.of(SPEED, ALLOCATION, FALSE_POSITIVES, BITS_PER_KEY),
        List.of(SEAWALL, FINER, GUAVA, REDISSON),
        List.of(
            withinATenth(SEAWALL, 1),
            withinATenth(FINER, 0.1),
            Target.of("Bits per key at 1%", SEAWALL, BITS_PER_KEY).atMost(11),
            Target.of("Speed", SEAWALL, SPEED).against(GUAVA).atLeast(2),
            Target.of("Speed", SEAWALL, SPEED).against(REDISSON).atLeast(50)));
  }

  static Contest scale() {
    return new Contest(
        "Filter of 100 million keys (5 million in a quick run), 2 threads",
        2,
        Duration.ofSeconds(2),
        List.of(
            BUILD_TIME, BUILD_HEAP, FETCH_TIME, FETCH_HEAP, SPEED, FALSE_POSITIVES, BITS_PER_KEY),
        List.of(LARGE),
        List.of(
            Target.of("Heap of the node that builds, in filter sizes", LARGE, BUILD_HEAP).atMost(2),
            Target.of("Heap of the node that fetches, in filter sizes", LARGE, FETCH_HEAP)
                .atMost(2),
            withinATenth(LARGE, 1)));
  }

  private static Target withinATenth(Contender subject, double percent) {
    return Target.of("False positives, asked for " + percent + "%", subject, FALSE_POSITIVES)
        .atLeast(0.9 * percent)
        .atMost(1.1 * percent);
  }
}
