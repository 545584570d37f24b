package io.seawall.internal.store.redis;

import io.seawall.internal.entry.WriteTarget;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The bytes of a write intent: version 1, a token of 8 bytes, then {@linkplain TargetFormat its
 * targets}.
 */
final class IntentRecord {
  private static final int VERSION = 1;
  private static final int HEADER_SIZE = 9;

  private IntentRecord() {}

  static byte[] toBytes(long token, List<WriteTarget> writes) {
    ByteBuffer out = ByteBuffer.allocate(HEADER_SIZE + TargetFormat.sizeOf(writes));
    out.put((byte) VERSION).putLong(token);
    writes.forEach(write -> TargetFormat.write(write, out));
    return out.array();
  }

  /** Whether it is for the nodes of a later release to carry out. */
  static boolean isNewer(byte[] bytes) {
    return bytes.length >= HEADER_SIZE && bytes[0] == VERSION + 1;
  }

  /** The writes up to any damage. */
  static List<WriteTarget> writesOf(byte[] bytes, byte[] namespace) {
    if (bytes.length < HEADER_SIZE || bytes[0] != VERSION) {
      return List.of();
    }
    ByteBuffer in = ByteBuffer.wrap(bytes).position(HEADER_SIZE);
    return Stream.generate(() -> TargetFormat.read(in, namespace))
        .takeWhile(Objects::nonNull)
        .toList();
  }
}
