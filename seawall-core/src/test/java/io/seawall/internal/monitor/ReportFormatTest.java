package io.seawall.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.CacheStats;
import io.seawall.CallerStats;
import io.seawall.NodeStatus;
import io.seawall.NodeStatus.RedisState;
import io.seawall.Seawall;
import io.seawall.SourceStatus;
import io.seawall.internal.key.KeySpace;
import io.seawall.monitor.Alert;
import io.seawall.monitor.AlertKind;
import io.seawall.monitor.CacheActivity;
import io.seawall.monitor.CacheReport;
import io.seawall.monitor.HotKey;
import io.seawall.monitor.LargeValue;
import io.seawall.monitor.NodeReport;
import io.seawall.monitor.Note;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Nodes of different releases read each other's reports, so their names and bytes are pinned. */
class ReportFormatTest {
  private static final String BYTES =
      "bafde9ad37c0cabc11010306d00f1d01080469e4046f6ee51c0900000000000000001c0000000000"
          + "000000000b010c0d55d0000a011c000000000000000000080208040806860101010f01060464e208"
          + "200802080008000a000608060a060c1c0000000000000000000501070602060406060608080a080c"
          + "060e8601010117010704726f77f30464e20301170600060006000600060006000600060006000600"
          + "0600060006000600060006000600060006000602060406060608001c000000000000000000860101"
          + "011901020482370c0000000000000040860101011b010204823808128601010113010515484f545f"
          + "4b45d904726f77f30a0104686ff41c00000000000000000090010100";

  static final NodeReport NODE =
      new NodeReport(
          "id",
          "one",
          Duration.ofSeconds(9),
          Duration.ZERO,
          new NodeStatus(
              RedisState.UP,
              null,
              true,
              Duration.ZERO,
              1,
              2,
              3,
              List.of(new SourceStatus("db", 16, 1, 0, 0, false, null)),
              4,
              5,
              6,
              Duration.ZERO),
          new CallerStats(1, 2, 3, 4, 5, 6, 7),
          List.of(
              new CacheReport(
                  "rows",
                  "db",
                  new CacheStats(
                      0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 4),
                  null,
                  Duration.ZERO,
                  List.of(new HotKey("7", 2)),
                  List.of(new LargeValue("8", 9)),
                  null)),
          List.of(new Alert(AlertKind.HOT_KEY, "rows", true, "hot", Duration.ZERO)),
          null);

  @Test
  void aReportHasTheseBytes() {
    assertThat(HexFormat.of().formatHex(new Report(1_000, NODE, Map.of()).toBytes()))
        .isEqualTo(BYTES);
    assertThat(Report.from(HexFormat.of().parseHex(BYTES)).nodeAt(1_000)).isEqualTo(NODE);
  }

  @Test
  void whatWasAddedTravelsBesideTheFieldsOfVersionOne() {
    try (Seawall seawall = Seawall.builder().build()) {
      seawall.cache("rows", Long.class, Long.class).build(id -> id).clear();
      seawall.monitor().note("Cleared rows.");
      NodeReport node = seawall.monitor().node();

      assertThat(Report.from(Report.of(0, node, Map.of()).toBytes()).nodeAt(0)).isEqualTo(node);
    }
  }

  @Test
  void theAdditionsHaveTheseBytesAndKeepANewAlertFromReleasedNodes() {
    CacheReport rows = NODE.caches().get(0);
    var activity = new CacheActivity(1, Duration.ZERO, 2, 3, 4, null, true, rows.hotKeys(), null);
    var alert =
        new Alert(AlertKind.UNANNOUNCED_WRITES, "rows", true, "2", Duration.ZERO, Duration.ZERO);
    NodeReport node =
        new NodeReport(
            "id",
            "one",
            NODE.uptime(),
            NODE.age(),
            NODE.status(),
            null,
            List.of(
                new CacheReport(
                    "rows",
                    "db",
                    rows.stats(),
                    null,
                    Duration.ZERO,
                    List.of(),
                    List.of(),
                    activity)),
            List.of(alert),
            List.of(new Note("Cleared", Duration.ZERO)));

    Report read = Report.from(Report.of(0, node, Map.of()).toBytes());

    assertThat(read.node().alerts()).isEmpty();
    assertThat(read.nodeAt(0)).isEqualTo(node);
    assertThat(HexFormat.of().formatHex(read.keys().get("").get("2")))
        .isEqualTo(
            "8c6395c21757afaf030104660100020464e2046e756cec6601000204726f77f307010906021c0000"
                + "00000000000000060406060608000a01860101010901020482370c00000000000000400088010101"
                + "05010604554e414e4e4f554e4345445f5752495445d304726f77f30a010482321c00000000000000"
                + "00001c000000000000000000860101010b010204436c65617265e41c000000000000000000");
  }

  @Test
  void additionsOfAnotherSchemaAreLeftOut() {
    var report = new Report(0, NODE, Map.of("", Map.of("2", new byte[20])));
    assertThat(Report.from(report.toBytes()).nodeAt(0)).isEqualTo(NODE);
  }

  @Test
  void aReportThatIsCutShortIsSkipped() {
    byte[] bytes = HexFormat.of().parseHex(BYTES);
    for (int length = 0; length < bytes.length; length++) {
      assertThat(Report.from(Arrays.copyOf(bytes, length))).isNull();
    }
  }

  @Test
  @SuppressWarnings({"unchecked", "rawtypes"})
  void aReportWithANullOrAStrangeElementIsSkipped() {
    for (List caches : Arrays.<List>asList(null, Arrays.asList((Object) null), List.of("rows"))) {
      NodeReport damaged =
          new NodeReport(
              "id", "one", NODE.uptime(), NODE.age(), NODE.status(), null, caches, List.of(), null);

      assertThat(Report.from(new Report(1_000, damaged, Map.of()).toBytes())).isNull();
    }
  }

  @Test
  void theNamesCarryTheVersion() {
    MonitorKeys keys = new MonitorKeys(new KeySpace("shop"));

    assertThat(Stream.of(keys.alerts("ab"), keys.overrides(), keys.reporters(), keys.report("cd")))
        .map(name -> new String(name, UTF_8))
        .containsExactly(
            "shop:#monitor:1:alerts:ab",
            "shop:#monitor:1:orders",
            "shop:#monitor:1:reporters",
            "shop:#monitor:1:report:cd");
  }
}
