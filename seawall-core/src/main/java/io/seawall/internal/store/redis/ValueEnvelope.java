package io.seawall.internal.store.redis;

import io.seawall.internal.entry.Dependencies;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.store.Compression;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an extended slot has in place of a bare value. Its schema hash differs from that of a plain
 * slot, so a node of release 0.1 takes it for a miss. The flags say which of the parts in brackets
 * it has.
 *
 * <pre>
 * version 1, flags 1, [count 2, then for each dependency: {@linkplain TargetFormat target}, stamp 8],
 * [unpacked size 4, which makes the value an LZ4 block], value
 * </pre>
 *
 * @param unpackedSize zero unless the value is compressed
 */
record ValueEnvelope(@Nullable Dependencies dependencies, int unpackedSize, ByteBuffer value) {
  private static final int VERSION = 1;
  private static final int HAS_DEPENDENCIES = 1;
  private static final int COMPRESSED = 2;

  /** Any constant with many bits would do. */
  private static final long SCHEMA_MASK = 0x5EA3_A11E_17E2_DED1L;

  static long schemaHashOf(long plain) {
    return plain ^ SCHEMA_MASK;
  }

  /** Null if a plain slot will do. */
  static @Nullable ValueEnvelope around(
      byte[] value, @Nullable Dependencies dependencies, boolean mayCompress) {
    ByteBuffer packed = mayCompress ? Compression.pack(value) : null;
    if (packed != null) {
      return new ValueEnvelope(dependencies, value.length, packed);
    }
    return dependencies == null ? null : new ValueEnvelope(dependencies, 0, ByteBuffer.wrap(value));
  }

  int size() {
    int listed =
        dependencies == null
            ? 0
            : 2
                + TargetFormat.sizeOf(dependencies.targets())
                + dependencies.targets().size() * Long.BYTES;
    return 2 + listed + (unpackedSize == 0 ? 0 : Integer.BYTES) + value.remaining();
  }

  void writeTo(ByteBuffer out) {
    out.put((byte) VERSION)
        .put(
            (byte)
                ((dependencies == null ? 0 : HAS_DEPENDENCIES)
                    | (unpackedSize == 0 ? 0 : COMPRESSED)));
    if (dependencies != null) {
      out.putShort((short) dependencies.targets().size());
      for (int i = 0; i < dependencies.targets().size(); i++) {
        TargetFormat.write(dependencies.targets().get(i), out);
        out.putLong(dependencies.stamps().get(i));
      }
    }
    if (unpackedSize != 0) {
      out.putInt(unpackedSize);
    }
    out.put(value.duplicate());
  }

  /** Null if the bytes are damaged, or of a later version. */
  static @Nullable ValueEnvelope of(ByteBuffer in, byte[] namespace) {
    int flags = in.remaining() >= 2 && in.get() == VERSION ? in.get() : 0;
    if (flags <= 0 || flags > (HAS_DEPENDENCIES | COMPRESSED)) {
      return null;
    }
    boolean listed = (flags & HAS_DEPENDENCIES) != 0;
    boolean compressed = (flags & COMPRESSED) != 0;
    Dependencies dependencies = listed ? readDependencies(in, namespace) : null;
    if ((listed && dependencies == null) || (compressed && in.remaining() < Integer.BYTES)) {
      return null;
    }
    return new ValueEnvelope(dependencies, compressed ? in.getInt() : 0, in.slice());
  }

  private static @Nullable Dependencies readDependencies(ByteBuffer in, byte[] namespace) {
    int count = in.remaining() < Short.BYTES ? -1 : in.getShort();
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
    return new Dependencies(targets, stamps, List.of());
  }
}
