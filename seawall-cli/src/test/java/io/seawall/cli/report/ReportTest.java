package io.seawall.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.cli.drill.Arrivals;
import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.ExplainedQueries;
import io.seawall.cli.drill.FloodCounts;
import io.seawall.cli.drill.StormResult;
import io.seawall.cli.drill.Timeline;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
  private static final FloodCounts FLOOD = new FloodCounts(13, 9000, 10, 11, 12, 0.5, 20, 30, 1.5);

  @Test
  void theJsonFormIsPinned() {
    assertThat(report("story", FLOOD).json())
        .isEqualTo(
            """
            {"format":1,"nodes":4,"callers":200,"connections":64,"arrivals":"closed",\
            "storms":[{"name":"gale",\
            "story":"story","promise":"calm","runs":[{"contender":"plain","judged":true,"promiseKept":false,\
            "counts":{"elapsedMillis":1,"reads":12000,"queries":3,"failedQueries":4,\
            "overlappingQueries":5,"peakConcurrentQueries":6,"p50Millis":0.00123,"p99Millis":204.9,\
            "slowReads":9,"errors":7,"staleReads":8,"excusedStaleReads":2,"firstError":null,\
            "flood":{"elapsedMillis":13,"reads":9000,\
            "refused":10,"queries":11,"errors":12,"p99Millis":0.5,\
            "honestP99BeforeMillis":20.0,"honestP99DuringMillis":30.0,"honestP99Ratio":1.5},\
            "explained":{"refreshes":0,"letThrough":0,"overtaken":0,"repeated":0}},\
            "checks":[{"what":"errors","counted":7,"limit":0,"passed":false}],\
            "timeline":{"stepMillis":100,"queries":[3],"concurrentQueries":[6]}}]}]}""");
  }

  @Test
  void theTableLinesUp() {
    assertThat(report("story", null).table())
        .isEqualTo(
            """
            storm  cache   reads  queries  peak  p50 ms  p99 ms  errors  stale  promise
            gale   plain  12,000        3     6  0.0012     200       7      8   broken
            """);
  }

  @Test
  void aFloodGetsATableOfItsOwn() {
    assertThat(report("story", FLOOD).table())
        .endsWith(
            """
            broken

            storm  cache  honest errors  p99 ms before  during  ratio  flood reads  refused  queries  errors  p99 ms
            gale   plain              7             20      30   1.50        9,000       10       11      12     0.5
            """);
  }

  @Test
  void thePageIsSelfContainedAndKeepsTextAsText() {
    assertThat(report("</script><b>/*script*/", null).html())
        .contains("uPlot", "\\u003c/script>\\u003cb>/*script*/")
        .doesNotContain("<b>", "<link", " src=");
  }

  private static Report report(String story, FloodCounts flood) {
    StormResult.Run run =
        new StormResult.Run(
            "plain",
            true,
            false,
            new Counts(
                1,
                12_000,
                3,
                4,
                5,
                6,
                0.00123,
                204.9,
                9,
                7,
                8,
                2,
                null,
                flood,
                ExplainedQueries.NONE),
            List.of(Check.none("errors", 7)),
            new Timeline(100, List.of(3), List.of(6)));
    return Report.of(
        Arrivals.CLOSED, List.of(new StormResult("gale", story, "calm", List.of(run))));
  }
}
