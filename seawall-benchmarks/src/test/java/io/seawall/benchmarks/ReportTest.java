package io.seawall.benchmarks;

import static io.seawall.benchmarks.Metric.ALLOCATION;
import static io.seawall.benchmarks.Metric.REDIS_CPU;
import static io.seawall.benchmarks.Metric.SPEED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.time.Duration;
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
    results.add(frugal, Map.of(SPEED, 100.0, REDIS_CPU, 1.5));
  }

  @Test
  void showsMediansAndHoldsEachTargetAgainstItsHardestPeer() {
    Contest contest =
        contest(
            Target.of("Speed", ours, SPEED).against(frugal, fast).atLeast(2),
            Target.of("CPU", ours, REDIS_CPU).against(fast, frugal).atMost(0.5),
            Target.of("Band", ours, REDIS_CPU).atLeast(0.9).atMost(1.1));

    assertThat(Report.of(contest, results))
        .isEqualTo(
            """
            ### Race

            | Contender | Reads a second | Bytes allocated per read |
            | --- | --: | --: |
            | Ours | 10,000 (9,000 to 1,230,000) | 0 |
            | Fast | 5,000 (4,000 to 6,000) | 0 |
            | Frugal | 100 |  |

            | Target | Needed | Measured | Verdict |
            | --- | --- | --- | --- |
            | Speed | at least 2x | 2x Fast | met |
            | CPU | at most 0.5x | 0.667x Frugal | **missed** |
            | Band | at least 0.9, at most 1.1 | 1 | met |
            """);
  }

  @Test
  void judgesTheFigureBeforeItIsRounded() {
    assertThat(Target.of("", ours, SPEED).against(fast).atLeast(2.0001).isMet(results)).isFalse();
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
  void roundsAlternateTheirOrder() {
    assertThat(contest().turns(3))
        .containsExactly(ours, fast, frugal, frugal, fast, ours, ours, fast, frugal);
  }

  private Contest contest(Target... targets) {
    return new Contest(
        "Race",
        1,
        Duration.ZERO,
        List.of(SPEED, ALLOCATION),
        List.of(ours, fast, frugal),
        List.of(targets));
  }

  private static Contender contender(String name) {
    return new Contender(name, rig -> new Workload(List.of(), key -> key, true));
  }
}
