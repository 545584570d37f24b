package io.seawall.benchmarks.protection;

import static io.seawall.cli.drill.ExplainedQueries.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.cli.drill.ExplainedQueries;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
  private static final Score SEAWALL =
      new Score("Seawall", 1_000, 0, 10, 70, 9_000, 1, 64, 2, true, NONE);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          5000 | 0 | 10 | 9000 | true  | true  | Seawall wins
           990 | 0 | 10 | 9000 | true  | true  | **tie**
          1000 | 0 | 10 |  100 | true  | true  | **tie**
           900 | 0 | 10 | 5000 | true  | true  | **peer wins**: fewer queries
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
    Score peer = new Score("Peer", queries, errors, stale, 70, pace, 1, 64, 0, finished, NONE);
    Standing standing = new Standing("storm", SEAWALL, null, List.of(peer));
    assertThat(standing.isMet()).isEqualTo(met);
    assertThat(Standing.table(List.of(standing))).contains("| " + verdict + " |\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          overload       |  250 |  70 | 2000 | Seawall wins
          slow-source    | 1030 |   0 | 9300 | **tie**
          slow-source    | 1300 |   0 | 12000 | **peer wins**: more answers a second
          database-hangs |  900 | 200 | 6000 | **mixed**: fewer queries, but more reads over 3 s
          database-hangs | 1000 |   0 | 9000 | **peer wins**: fewer reads over 3 s
          """)
  void aStormOnTheSourceIsJudgedByWhatCallersGet(
      String storm, long queries, long slowReads, double pace, String verdict) {
    Score peer = new Score("Peer", queries, 0, 10, slowReads, pace, 1, 64, 0, true, NONE);
    assertThat(Verdict.of(storm, SEAWALL, peer).text()).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({"200, 0, true, 0.20x", "210, 0, false, 0.21x", "100, 1, false, 0.10x"})
  void mergedLoadsAreHeldToAFifthOfTheBestPeerThatKeepsUp(
      long queries, long errors, boolean met, String ratio) {
    Score merged = new Score("Merged", queries, errors, 0, 0, 9_000, 1, 4, 0, true, NONE);
    Score stalled = new Score("Stalled", 200, 0, 10, 0, 20, 1, 1, 0, true, NONE);
    Standing standing = new Standing("storm", SEAWALL, merged, List.of(SEAWALL, stalled));
    assertThat(standing.isMet()).isEqualTo(met);
    assertThat(Standing.table(List.of(standing))).contains(ratio + " the best peer's queries");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          125 |  0 | 0 | 0 | 0 |    5 | met
          126 |  0 | 0 | 0 | 0 |    5 | **missed**: 126 queries against 100
          165 | 10 | 0 | 0 | 0 |    5 | met
          166 | 10 | 0 | 0 | 0 |    5 | **missed**: 126 queries against 100
          100 |  0 | 1 | 1 | 0 |    5 | **missed**: errors, more stale reads
          900 |  0 | 0 | 1 | 1 |    5 | met
          900 |  0 | 0 | 1 | 0 | 3650 | met
          """)
  void seawallIsHeldToThePeersThatKeptServingApartFromItsExplainedQueries(
      long queries,
      long each,
      long errors,
      long stale,
      long peersSlowReads,
      double peersWriteMillis,
      String verdict) {
    var explained = new ExplainedQueries(each, each, each, each);
    Score seawall =
        new Score("Seawall", queries, errors, stale, 0, 9_000, 1, 64, 2, true, explained);
    Score peer =
        new Score("Peer", 100, 0, 0, peersSlowReads, 9_000, 1, 64, peersWriteMillis, true, NONE);

    String table = Standing.table(List.of(new Standing("storm", seawall, null, List.of(peer))));

    assertThat(table).contains("| " + verdict + " |\n");
    assertThat(table.contains("| 10 refreshes, 10 let through, 10 overtaken, 10 repeated |"))
        .isEqualTo(each == 10);
  }

  @Test
  void seawallMissesAStormThatItDoesNotFinish() {
    Score cutOff = new Score("Seawall", 0, 0, 0, 0, 0, 0, 0, 0, false, NONE);
    assertThat(Standing.table(List.of(new Standing("storm", cutOff, null, List.of(SEAWALL)))))
        .contains("| Seawall (cut off) |", "**missed**: no end within the limit");
  }
}
