package io.seawall.internal.store.redis;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.store.IntendedWrite;
import io.seawall.internal.time.NodeClock;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The bytes of a write intent. Numbers are big-endian, and a length of 0 stands for the whole
 * cache.
 *
 * <pre>
 * version 1, token 8, then for each write: cache's id 8, source's lag 8, fingerprint 8, length 4, key
 * </pre>
 */
final class IntentRecord {
  private static final int VERSION = 1;
  private static final int HEADER_SIZE = 9;
  private static final int WRITE_SIZE = 28;

  private IntentRecord() {}

  static byte[] toBytes(long token, List<IntendedWrite> writes) {
    int size = HEADER_SIZE;
    for (IntendedWrite write : writes) {
      size += WRITE_SIZE + (write.key() == null ? 0 : write.key().bytes().length);
    }
    ByteBuffer out = ByteBuffer.allocate(size).put((byte) VERSION).putLong(token);
    for (IntendedWrite write : writes) {
      CacheKey key = write.key() == null ? new CacheKey(new byte[0], 0) : write.key();
      out.putLong(write.cacheId()).putLong(write.sourceLag()).putLong(key.fingerprint());
      out.putInt(key.bytes().length).put(key.bytes());
    }
    return out.array();
  }

  /** Whether it is for the nodes of a later release to carry out. */
  static boolean isNewer(byte[] bytes) {
    return bytes.length >= HEADER_SIZE && bytes[0] == VERSION + 1;
  }

  /** The writes up to any damage, apart from those whose keys lack the prefix. */
  static List<IntendedWrite> writesOf(byte[] bytes, byte[] prefix) {
    List<IntendedWrite> writes = new ArrayList<>();
    if (bytes.length < HEADER_SIZE || bytes[0] != VERSION) {
      return writes;
    }
    for (ByteBuffer in = ByteBuffer.wrap(bytes).position(HEADER_SIZE);
        in.remaining() >= WRITE_SIZE; ) {
      long cacheId = in.getLong();
      long sourceLag = Math.min(Math.max(0, in.getLong()), NodeClock.FOREVER);
      long fingerprint = in.getLong();
      int length = in.getInt();
      if (length < 0 || length > in.remaining()) {
        break;
      }
      byte[] key = new byte[length];
      in.get(key);
      if (length == 0) {
        writes.add(new IntendedWrite(cacheId, sourceLag, null));
      } else if (Arrays.mismatch(key, prefix) == prefix.length) {
        writes.add(new IntendedWrite(cacheId, sourceLag, new CacheKey(key, fingerprint)));
      }
    }
    return writes;
  }
}
