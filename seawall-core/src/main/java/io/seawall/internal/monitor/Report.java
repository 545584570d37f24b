package io.seawall.internal.monitor;

import io.seawall.monitor.Alert;
import io.seawall.monitor.AlertKind;
import io.seawall.monitor.NodeReport;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A node's report to the others. The names of this class and its components are part of the stored
 * format, through the schema hash.
 *
 * @param madeAt on Redis's clock
 * @param keys by cache and text, the encoded form of each hot key that its text cannot restore.
 *     Under the empty name, which no cache has, are the {@link ReportAdditions} by their version.
 */
public record Report(long madeAt, NodeReport node, Map<String, Map<String, byte[]>> keys) {
  private static final String ADDITIONS = "";
  private static final String VERSION = "2";
  private static final Set<AlertKind> RELEASED_KINDS =
      EnumSet.range(AlertKind.LOW_HIT_RATE, AlertKind.CALLER_BANNED);
  private static final ReportCodec<Report> CODEC = new ReportCodec<>(Report.class);
  private static final ReportCodec<ReportAdditions> ADDITIONS_CODEC =
      new ReportCodec<>(ReportAdditions.class);

  static Report of(long madeAt, NodeReport node, Map<String, Map<String, byte[]>> hotKeys) {
    Map<String, Map<String, byte[]>> keys = new HashMap<>(hotKeys);
    keys.put(ADDITIONS, Map.of(VERSION, ADDITIONS_CODEC.write(ReportAdditions.of(node))));
    List<Alert> alerts =
        node.alerts().stream().filter(alert -> RELEASED_KINDS.contains(alert.kind())).toList();
    return new Report(madeAt, with(node, node.age(), alerts), keys);
  }

  byte[] toBytes() {
    return CODEC.write(this);
  }

  /** Null if the bytes are damaged, or from a release whose reports have another schema. */
  static @Nullable Report from(byte[] bytes) {
    return CODEC.read(bytes);
  }

  /** The node's report, with its age at a time on Redis's clock. */
  public NodeReport nodeAt(long time) {
    NodeReport aged = with(node, Duration.ofMillis(Math.max(0, time - madeAt)), node.alerts());
    byte[] bytes = keys.getOrDefault(ADDITIONS, Map.of()).get(VERSION);
    ReportAdditions additions = bytes == null ? null : ADDITIONS_CODEC.read(bytes);
    return additions == null ? aged : additions.addTo(aged);
  }

  private static NodeReport with(NodeReport it, Duration age, List<Alert> alerts) {
    return new NodeReport(
        it.id(), it.name(), it.uptime(), age, it.status(), it.callers(), it.caches(), alerts, null);
  }
}
