package io.seawall.internal.store.redis;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.time.NodeClock;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a {@link WriteTarget}. Numbers are big-endian, and a length of 0 stands for the
 * whole cache.
 *
 * <pre>
 * cache's id 8, source's lag 8, fingerprint 8, length 4, key
 * </pre>
 */
final class TargetFormat {
  private static final int FIXED_SIZE = 28;
  private static final CacheKey NO_KEY = new CacheKey(new byte[0], 0);

  private TargetFormat() {}

  static int sizeOf(List<WriteTarget> targets) {
    int size = 0;
    for (WriteTarget target : targets) {
      size += FIXED_SIZE + keyOf(target).bytes().length;
    }
    return size;
  }

  static void write(WriteTarget target, ByteBuffer out) {
    CacheKey key = keyOf(target);
    out.putLong(target.cacheId()).putLong(target.sourceLag()).putLong(key.fingerprint());
    out.putInt(key.bytes().length).put(key.bytes());
  }

  /** Null at the end, at damage, and for a key outside the namespace. */
  static @Nullable WriteTarget read(ByteBuffer in, byte[] namespace) {
    if (in.remaining() < FIXED_SIZE) {
      return null;
    }
    long cacheId = in.getLong();
    long sourceLag = Math.min(Math.max(0, in.getLong()), NodeClock.FOREVER);
    long fingerprint = in.getLong();
    int length = in.getInt();
    if (length <= 0 || length > in.remaining()) {
      return length == 0 ? new WriteTarget(cacheId, sourceLag, null) : null;
    }
    byte[] key = new byte[length];
    in.get(key);
    return Arrays.mismatch(key, namespace) == namespace.length
        ? new WriteTarget(cacheId, sourceLag, new CacheKey(key, fingerprint))
        : null;
  }

  private static CacheKey keyOf(WriteTarget target) {
    return Objects.requireNonNullElse(target.key(), NO_KEY);
  }
}
