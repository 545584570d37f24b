package io.seawall.benchmarks.jmh;

import io.seawall.benchmarks.client.Application;
import io.seawall.benchmarks.report.Contest;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Every contest that JMH times, by suite. */
public final class Contests {
  public static final List<Contest<Entrant>> LOCAL = List.of(LocalSuite.contest());
  public static final List<Contest<Entrant>> FILTER = List.of(FilterSuite.rejections());
  public static final List<Contest<Entrant>> FILTER_SCALE = List.of(FilterSuite.scale());
  public static final List<Contest<Entrant>> SPRING =
      Arrays.stream(Application.Style.values()).map(SpringSuite::contest).toList();

  public static final List<Contest<Entrant>> UNUSUAL = UnusualSuite.contests();

  private Contests() {}

  /** Finds an entrant again in the JVM that JMH forks, to which only text can be passed. */
  static Entrant entrant(String contest, String name) {
    return Stream.of(LOCAL, FILTER, FILTER_SCALE, SPRING, UNUSUAL)
        .flatMap(List::stream)
        .filter(it -> it.name().equals(contest))
        .flatMap(it -> it.contenders().stream())
        .filter(it -> it.name().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
