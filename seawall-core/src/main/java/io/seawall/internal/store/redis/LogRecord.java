package io.seawall.internal.store.redis;

import io.seawall.internal.entry.Tokens;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * One record of the change log: the keys that a node wrote since its last record.
 *
 * <pre>
 * version 1, incomplete 1, token 8, writer 8, then for each change: cache's id 8, fingerprint 8
 * </pre>
 *
 * <p>Keys appear only as fingerprints: that is enough to drop a copy, and keeps records small.
 *
 * @param complete false if the writer changed more keys than it could remember
 */
record LogRecord(long token, long writer, boolean complete, List<Change> changes) {
  private static final int VERSION = 1;
  private static final int HEADER_SIZE = 18;
  private static final int CHANGE_SIZE = 16;

  record Change(long cacheId, long fingerprint) {}

  /** A record that carries only a new token. */
  static byte[] empty() {
    return new LogRecord(Tokens.next(), 0, true, List.of()).toBytes();
  }

  /** Bytes that are damaged, or of a later version, read as "anything may have changed". */
  static LogRecord of(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (bytes.length < HEADER_SIZE
        || (bytes.length - HEADER_SIZE) % CHANGE_SIZE != 0
        || in.get() != VERSION) {
      return new LogRecord(0, 0, false, List.of());
    }
    boolean complete = in.get() == 0;
    long token = in.getLong();
    long writer = in.getLong();
    List<Change> changes = new ArrayList<>(in.remaining() / CHANGE_SIZE);
    while (in.hasRemaining()) {
      changes.add(new Change(in.getLong(), in.getLong()));
    }
    return new LogRecord(token, writer, complete, changes);
  }

  byte[] toBytes() {
    ByteBuffer out = ByteBuffer.allocate(HEADER_SIZE + CHANGE_SIZE * changes.size());
    out.put((byte) VERSION).put((byte) (complete ? 0 : 1)).putLong(token).putLong(writer);
    changes.forEach(change -> out.putLong(change.cacheId()).putLong(change.fingerprint()));
    return out.array();
  }
}
