package io.seawall.internal.monitor;

import io.seawall.internal.value.CodecException;
import io.seawall.internal.value.ValueSerializer;
import io.seawall.monitor.NodeReport;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A node's report to the others. The names of this class and its components are part of the stored
 * format, through the schema hash.
 *
 * @param madeAt on Redis's clock
 * @param keys by cache and text, the encoded form of each hot key that its text cannot restore
 */
public record Report(long madeAt, NodeReport node, Map<String, Map<String, byte[]>> keys) {
  /** Made when first needed, on the monitor's thread. */
  private static final class Format {
    static final ValueSerializer<Report> CODEC = new ValueSerializer<>(Report.class);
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
        node.status(),
        node.callers(),
        node.caches(),
        node.alerts());
  }
}
