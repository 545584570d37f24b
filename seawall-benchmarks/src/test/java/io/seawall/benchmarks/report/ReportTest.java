package io.seawall.benchmarks.report;

import static io.seawall.benchmarks.report.Metric.ALLOCATION;
import static io.seawall.benchmarks.report.Metric.REDIS_CPU;
import static io.seawall.benchmarks.report.Metric.SPEED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportTest {
  private final Contender ours = contender("Ours");
  private final Contender fast = contender("Fast");
  private final Contender frugal = contender("Frugal");
  private final Results results = new Results();

  ReportTest() {
    results.add(ours, Map.of(SPEED, 9_000.0, REDIS_CPU, 1.0, ALLOCATION, 0.0001));
    results.add(ours, Map.of(SPEED, 1_234_567.0, REDIS_CPU, 1.0));
    results.add(ours, Map.of(SPEED, 10_000.0, REDIS_CPU, 1.0));
    results.add(fast, Map.of(SPEED, 4_000.0, REDIS_CPU, 8.0, ALLOCATION, 0.0));
    results.add(fast, Map.of(SPEED, 6_000.0, REDIS_CPU, 8.0));
    results.add(fast, Map.of(SPEED, 5_000.0, REDIS_CPU, 8.0));
    for (int round = 0; round < 3; round++) {
      results.add(frugal, Map.of(SPEED, 100.0, REDIS_CPU, 1.5));
    }
  }

  @Test
  void showsMediansAndHoldsEachTargetAgainstItsHardestPeer() {
    Contest<Contender> contest =
        contest(
            Target.of("Speed", ours, SPEED).against(frugal, fast).atLeast(2),
            Target.of("CPU", ours, REDIS_CPU).against(fast, frugal).atMost(0.5),
            Target.of("Band", ours, REDIS_CPU).atLeast(0.9).atMost(1.1));

    assertThat(Report.of(contest, results))
        .isEqualTo(
            """
            ### Race

            | Contender | Operations a second | Bytes allocated for each |
            | --- | --: | --: |
            | Ours | 10,000 (9,000 to 1,230,000) | 0 |
            | Fast | 5,000 (4,000 to 6,000) | 0 |
            | Frugal | 100 |  |

            | Target | Needed | Measured | Verdict |
            | --- | --- | --- | --- |
            | Speed | at least 2x | 2.25x Fast (2 to 206) | met |
            | CPU | at most 0.5x | 0.667x Frugal | **missed** |
            | Band | at least 0.9, at most 1.1 | 1 | met |
            """);
  }

  @Test
  void judgesTheFigureBeforeItIsRounded() {
    assertThat(Target.of("", ours, SPEED).against(fast).atLeast(2.2501).isMet(results)).isFalse();
    assertThat(Target.of("", ours, SPEED).atMost(9_999.9).isMet(results)).isFalse();
  }

  @Test
  void aPeerThatMeasuredNothingMeetsNoTarget() {
    Target target = Target.of("Ratio", ours, ALLOCATION).against(fast).atLeast(2);

    assertThat(Report.of(contest(target), results)).contains("**missed**");
  }

  @Test
  void aTargetWithoutItsFigureIsAnError() {
    assertThatIllegalStateException()
        .isThrownBy(() -> Target.of("", frugal, ALLOCATION).atMost(1).isMet(results))
        .withMessage("Frugal has no figure for ALLOCATION");
  }

  @Test
  void aTargetIsMetByItsAlternative() {
    Target speed = Target.of("Speed", ours, SPEED);
    Target either = speed.against(fast).atLeast(3).or(speed.against(frugal).atLeast(100));

    assertThat(Report.of(contest(either), results))
        .contains("| at least 3x, or at least 100x | 2.25x Fast (2 to 206), or 100x Frugal")
        .endsWith("| met |\n");
    assertThat(either.or(speed.against(frugal).atLeast(101)).isMet(results)).isFalse();
  }

  @Test
  void aTargetWhosePeersAreAllLeftOutIsDropped() {
    Target speed = Target.of("Speed", ours, SPEED).atLeast(2);
    Contest<Contender> contest = contest(speed.against(fast), speed.against(fast, frugal));

    assertThat(contest.among(it -> it != fast).targets()).containsExactly(speed.against(frugal));
    assertThat(contest.among(it -> it != ours).targets()).isEmpty();
  }

  @Test
  void theChartDrawsDoublingsAlikeAndKeepsTextAsText() {
    String svg =
        Chart.svg(List.of(new Chart.Bar("<a> & b", "Fast", new Spread(2, 4, 1e6), 8, false)));

    assertThat(svg)
        .contains("&lt;a&gt; &amp; b", "M550 10H630", "M590 10H750", "M670 2V18")
        .contains("4x Fast (missed)");
  }

  @Test
  void roundsAlternateTheirOrder() {
    assertThat(contest().turns(3))
        .containsExactly(ours, fast, frugal, frugal, fast, ours, ours, fast, frugal);
  }

  private Contest<Contender> contest(Target... targets) {
    return new Contest<>(
        "race", "Race", List.of(SPEED, ALLOCATION), List.of(ours, fast, frugal), List.of(targets));
  }

  private static Contender contender(String name) {
    return () -> name;
  }
}
