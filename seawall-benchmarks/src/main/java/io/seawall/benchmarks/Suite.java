package io.seawall.benchmarks;

import java.util.List;
import java.util.Locale;

/** The groups of contests that the command can name. */
enum Suite {
  LOCAL(LocalSuite.contest()),
  REDIS(RedisSuite.manyThreads(), RedisSuite.oneThread()),
  FILTER(FilterSuite.rejections()),
  SPRING(SpringSuite.contest()),
  FILTER_SCALE(FilterSuite.scale());

  @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list of records.
  private final List<Contest> contests;

  Suite(Contest... contests) {
    this.contests = List.of(contests);
  }

  List<Contest> contests() {
    return contests;
  }

  /** Finds a contender again in the JVM that JMH forks, to which only text can be passed. */
  Contender contender(String name) {
    return contests.stream()
        .flatMap(contest -> contest.contenders().stream())
        .filter(contender -> contender.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
