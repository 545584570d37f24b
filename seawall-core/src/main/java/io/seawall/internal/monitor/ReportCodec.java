package io.seawall.internal.monitor;

import io.seawall.internal.value.CodecException;
import io.seawall.internal.value.ValueSerializer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The stored form of a record: its schema hash, then the record in the binary codec. */
final class ReportCodec<R extends Record> {
  private final ValueSerializer<R> codec;

  ReportCodec(Class<R> type) {
    codec = new ValueSerializer<>(type);
  }

  byte[] write(R record) {
    byte[] encoded = codec.encode(record);
    return ByteBuffer.allocate(Long.BYTES + encoded.length)
        .putLong(codec.schemaHash())
        .put(encoded)
        .array();
  }

  /** Null if the bytes are damaged, or from a release whose record has another schema. */
  @Nullable R read(byte[] bytes) {
    if (bytes.length < Long.BYTES || ByteBuffer.wrap(bytes).getLong() != codec.schemaHash()) {
      return null;
    }
    try {
      R record = codec.decode(bytes, Long.BYTES, bytes.length - Long.BYTES);
      return ReportValidator.isValid(record) ? record : null;
    } catch (CodecException e) {
      return null;
    }
  }
}
