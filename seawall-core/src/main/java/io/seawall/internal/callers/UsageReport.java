package io.seawall.internal.callers;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * What callers have used on one node since its last report.
 *
 * <p>Stored big-endian: the version (1 byte), the node (8), a serial number that keeps equal
 * reports apart (4), and for each caller its id (8), requests (4), reads (4) and absent reads (4).
 */
record UsageReport(long node, int serial, List<Use> uses) {
  private static final byte VERSION = 1;
  private static final int HEADER_BYTES = 13;
  private static final int USE_BYTES = 20;

  /** One caller's line. */
  record Use(long caller, int requests, int reads, int absent) {}

  /** A report that is damaged or of another version reads as empty. */
  static UsageReport read(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (bytes.length % USE_BYTES != HEADER_BYTES || in.get() != VERSION) {
      return new UsageReport(0, 0, List.of());
    }
    long node = in.getLong();
    int serial = in.getInt();
    List<Use> uses = new ArrayList<>();
    while (in.hasRemaining()) {
      uses.add(new Use(in.getLong(), in.getInt(), in.getInt(), in.getInt()));
    }
    return new UsageReport(node, serial, uses);
  }

  byte[] toBytes() {
    ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + USE_BYTES * uses.size());
    out.put(VERSION).putLong(node).putInt(serial);
    for (Use use : uses) {
      out.putLong(use.caller()).putInt(use.requests()).putInt(use.reads()).putInt(use.absent());
    }
    return out.array();
  }
}
