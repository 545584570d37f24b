package io.seawall.benchmarks.protection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
  private static final Score SEAWALL = new Score("Seawall", 1_000, 0, 10, 9_000, 1, 64, 2, true);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          5000 | 0 | 10 | 9000 | true  | true  | Seawall wins
           990 | 0 | 10 | 9000 | true  | true  | **tie**
          1000 | 0 | 10 |  100 | true  | true  | **tie**
           900 | 0 | 10 | 5000 | true  | false | **peer wins**: fewer queries
          1000 | 0 |  9 | 9000 | true  | false | **peer wins**: fewer stale reads
             0 | 7 | 10 | 9000 | true  | true  | **mixed**: fewer queries, but more errors
           900 | 0 | 11 | 9000 | true  | true  | **mixed**: fewer queries, but more stale reads
           900 | 0 | 10 | 4000 | true  | true  | **mixed**: fewer queries, but under half the answers a second
           900 | 0 | 10 | 9000 | false | true  | **mixed**: fewer queries, but no end within the limit
          """)
  void showsALowerCountWithItsPrice(
      long queries,
      long errors,
      long stale,
      double pace,
      boolean finished,
      boolean met,
      String verdict) {
    Score peer = new Score("Peer", queries, errors, stale, pace, 1, 64, 0, finished);
    Standing standing = new Standing("storm", SEAWALL, List.of(peer));
    assertThat(standing.isMet()).isEqualTo(met);
    assertThat(Standing.table(List.of(standing))).contains("| " + verdict + " |\n");
  }

  @Test
  void seawallMissesAStormThatItDoesNotFinish() {
    Score cutOff = new Score("Seawall", 0, 0, 0, 0, 0, 0, 0, false);
    assertThat(Standing.table(List.of(new Standing("storm", cutOff, List.of(SEAWALL)))))
        .contains("| Seawall (cut off) |", "**missed**");
  }
}
