package io.seawall.internal.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.LimitReason;
import io.seawall.NodeStatus;
import io.seawall.SourceStatus;
import io.seawall.internal.value.CodecException;
import io.seawall.internal.value.ValueSerializer;
import io.seawall.monitor.NodeReport;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A node's report to the others. The names of this class and its components are part of the stored
 * format, through the schema hash.
 *
 * @param madeAt on Redis's clock
 * @param keys by cache and text, the encoded form of each hot key that its text cannot restore.
 *     Under the empty name, which no cache has, it lists by source the name of its {@link
 *     LimitReason}.
 */
public record Report(long madeAt, NodeReport node, Map<String, Map<String, byte[]>> keys) {
  /** Made when first needed, on the monitor's thread. */
  private static final class Format {
    static final ValueSerializer<Report> CODEC = new ValueSerializer<>(Report.class);
  }

  private static final String LIMIT_REASONS = "";

  static Report of(long madeAt, NodeReport node, Map<String, Map<String, byte[]>> hotKeys) {
    Map<String, byte[]> reasons = new HashMap<>();
    node.status()
        .sources()
        .forEach(
            source ->
                reasons.put(source.name(), String.valueOf(source.limitReason()).getBytes(UTF_8)));
    Map<String, Map<String, byte[]>> keys = new HashMap<>(hotKeys);
    keys.put(LIMIT_REASONS, reasons);
    return new Report(madeAt, node, keys);
  }

  /** The schema hash of these records, then the report in the binary codec. */
  byte[] toBytes() {
    byte[] encoded = Format.CODEC.encode(this);
    return ByteBuffer.allocate(Long.BYTES + encoded.length)
        .putLong(Format.CODEC.schemaHash())
        .put(encoded)
        .array();
  }

  /** Null if the bytes are damaged, or from a release whose reports have another schema. */
  static @Nullable Report from(byte[] bytes) {
    if (bytes.length < Long.BYTES
        || ByteBuffer.wrap(bytes).getLong() != Format.CODEC.schemaHash()) {
      return null;
    }
    try {
      Report report = Format.CODEC.decode(bytes, Long.BYTES, bytes.length - Long.BYTES);
      return ReportValidator.isValid(report) ? report : null;
    } catch (CodecException e) {
      return null;
    }
  }

  /** The node's report, with its age at a time on Redis's clock. */
  public NodeReport nodeAt(long time) {
    return new NodeReport(
        node.id(),
        node.name(),
        node.uptime(),
        Duration.ofMillis(Math.max(0, time - madeAt)),
        status(),
        node.callers(),
        node.caches(),
        node.alerts());
  }

  private NodeStatus status() {
    NodeStatus it = node.status();
    return new NodeStatus(
        it.redis(),
        it.lastRedisTrouble(),
        it.subscribed(),
        it.logLag(),
        it.unsentWrites(),
        it.nodes(),
        it.waitingCallers(),
        it.sources().stream().map(this::withReason).toList(),
        it.failovers(),
        it.redisMemoryUsed(),
        it.redisMemoryLimit(),
        it.redisLatency());
  }

  private SourceStatus withReason(SourceStatus it) {
    byte[] name = keys.getOrDefault(LIMIT_REASONS, Map.of()).get(it.name());
    LimitReason reason =
        Arrays.stream(LimitReason.values())
            .filter(known -> Arrays.equals(known.name().getBytes(UTF_8), name))
            .findAny()
            .orElse(null);
    return new SourceStatus(
        it.name(), it.limit(), it.running(), it.waiting(), it.abandoned(), it.failing(), reason);
  }
}
