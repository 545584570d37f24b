package io.seawall.internal.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.fuzz.FuzzTarget;
import io.seawall.monitor.Alert;
import io.seawall.monitor.FleetReport;
import java.util.List;
import java.util.Map;

/** Another node's report is skipped, or is whole enough for all that is done with it. */
public final class ReportFuzz implements FuzzTarget {
  @Override
  public List<byte[]> seeds() {
    Map<String, Map<String, byte[]>> keys = Map.of("rows", Map.of("7", new byte[] {'7'}));
    return List.of(new Report(1_000, ReportFormatTest.NODE, keys).toBytes());
  }

  @Override
  public void check(byte[] bytes) {
    Report report = Report.from(bytes);
    if (report == null) {
      return;
    }
    FleetReport fleet = new FleetReport("shop", List.of(report.nodeAt(2_000)));
    assertThat(fleet.hotKeys("rows")).doesNotContainNull();
    assertThat(fleet.largeValues("rows")).doesNotContainNull();
    assertThat(fleet.alerts().stream().map(Alert::message)).doesNotContainNull();
    assertThat(fleet.nodes().get(0).status().sources()).doesNotContainNull();
    assertThat(report.keys().getOrDefault("rows", Map.of())).isNotNull();
  }
}
