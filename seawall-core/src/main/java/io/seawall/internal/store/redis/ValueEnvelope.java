package io.seawall.internal.store.redis;

import io.seawall.internal.entry.Dependencies;
import io.seawall.internal.entry.WriteTarget;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an extended slot has in place of a bare value. Its schema hash differs from that of a plain
 * slot, so a node of release 0.1 takes it for a miss.
 *
 * <pre>
 * version 1, flags 1, [count 2, then for each dependency: {@linkplain TargetFormat target}, stamp 8], value
 * </pre>
 */
record ValueEnvelope(@Nullable Dependencies dependencies, ByteBuffer value) {
  private static final int VERSION = 1;
  private static final int HAS_DEPENDENCIES = 1;

  /** Any constant with many bits would do. */
  private static final long SCHEMA_MASK = 0x5EA3_A11E_17E2_DED1L;

  static long schemaHashOf(long plain) {
    return plain ^ SCHEMA_MASK;
  }

  static byte[] toBytes(Dependencies dependencies, byte[] value) {
    List<WriteTarget> targets = dependencies.targets();
    ByteBuffer out =
        ByteBuffer.allocate(
            4 + TargetFormat.sizeOf(targets) + targets.size() * Long.BYTES + value.length);
    out.put((byte) VERSION).put((byte) HAS_DEPENDENCIES).putShort((short) targets.size());
    for (int i = 0; i < targets.size(); i++) {
      TargetFormat.write(targets.get(i), out);
      out.putLong(dependencies.stamps().get(i));
    }
    return out.put(value).array();
  }

  /** Null if the bytes are damaged, or of a later version. */
  static @Nullable ValueEnvelope of(ByteBuffer in, byte[] namespace) {
    if (in.remaining() < 4 || in.get() != VERSION || in.get() != HAS_DEPENDENCIES) {
      return null;
    }
    int count = in.getShort();
    if (count < 0 || count > Dependencies.LIMIT) {
      return null;
    }
    List<WriteTarget> targets = new ArrayList<>(count);
    List<Long> stamps = new ArrayList<>(count);
    while (targets.size() < count) {
      WriteTarget target = TargetFormat.read(in, namespace);
      if (target == null || in.remaining() < Long.BYTES) {
        return null;
      }
      targets.add(target);
      stamps.add(in.getLong());
    }
    return new ValueEnvelope(new Dependencies(targets, stamps, List.of()), in.slice());
  }
}
