package io.seawall.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.cli.drill.Check;
import io.seawall.cli.drill.Counts;
import io.seawall.cli.drill.StormResult;
import io.seawall.cli.drill.Timeline;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportTest {
  @Test
  void theJsonFormIsPinned() {
    assertThat(report("story").json())
        .isEqualTo(
            """
            {"format":1,"nodes":4,"callers":200,"connections":64,"storms":[{"name":"gale",\
            "story":"story","promise":"calm","runs":[{"contender":"plain","promiseKept":false,\
            "counts":{"elapsedMillis":1,"reads":12000,"queries":3,"failedQueries":4,\
            "overlappingQueries":5,"peakConcurrentQueries":6,"p50Millis":0.00123,"p99Millis":204.9,\
            "errors":7,"staleReads":8,"firstError":null},\
            "checks":[{"what":"errors","counted":7,"limit":0,"passed":false}],\
            "timeline":{"stepMillis":100,"queries":[3],"concurrentQueries":[6]}}]}]}""");
  }

  @Test
  void theTableLinesUp() {
    assertThat(report("story").table())
        .isEqualTo(
            """
            storm  cache   reads  queries  peak  p50 ms  p99 ms  errors  stale  promise
            gale   plain  12,000        3     6  0.0012     200       7      8   broken
            """);
  }

  @Test
  void thePageIsSelfContainedAndKeepsTextAsText() {
    assertThat(report("</script><b>/*script*/").html())
        .contains("uPlot", "\\u003c/script>\\u003cb>/*script*/")
        .doesNotContain("<b>", "<link", " src=");
  }

  private static Report report(String story) {
    StormResult.Run run =
        new StormResult.Run(
            "plain",
            false,
            new Counts(1, 12_000, 3, 4, 5, 6, 0.00123, 204.9, 7, 8, null),
            List.of(Check.none("errors", 7)),
            new Timeline(100, List.of(3), List.of(6)));
    return Report.of(List.of(new StormResult("gale", story, "calm", List.of(run))));
  }
}
