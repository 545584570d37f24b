package io.seawall.internal.filter;

import com.dynatrace.hash4j.hashing.Hashing;
import io.seawall.internal.entry.LogPosition;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Describes one publication of a filter. Every segment begins with the whole manifest, so bits are
 * never used with another's settings. Numbers are big-endian, and times are on Redis's clock.
 *
 * <pre>
 * manifest  version 1, probes 1, blocks 8, generation 8, scan's start 8, scan's length 8, keys 8,
 *           published at 8, log record's number 8, its token 8, checksum 8
 * segment   manifest, index 4, words of 8, checksum 8
 * </pre>
 *
 * @param scannedAt when the scan began; it identifies the filter's version, and orders versions
 * @param position every write up to here is in the bits
 */
record Manifest(
    FilterSize size,
    long generation,
    long scannedAt,
    long scanMillis,
    long keys,
    long publishedAt,
    LogPosition position) {
  private static final int VERSION = 1;
  private static final int SIZE = 74;

  /** Null for bytes that are damaged, of another version, or describe an impossible filter. */
  static @Nullable Manifest of(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (bytes.length != SIZE || !hasValidChecksum(bytes) || in.get() != VERSION) {
      return null;
    }
    int probes = in.get();
    Manifest manifest =
        new Manifest(
            new FilterSize(in.getLong(), probes),
            in.getLong(),
            in.getLong(),
            in.getLong(),
            in.getLong(),
            in.getLong(),
            new LogPosition(in.getLong(), in.getLong()));
    return manifest.isValid() ? manifest : null;
  }

  byte[] toBytes() {
    ByteBuffer out = ByteBuffer.allocate(SIZE);
    out.put((byte) VERSION).put((byte) size.probes()).putLong(size.blocks());
    out.putLong(generation)
        .putLong(scannedAt)
        .putLong(scanMillis)
        .putLong(keys)
        .putLong(publishedAt);
    return withChecksum(out.putLong(position.number()).putLong(position.token()).array());
  }

  byte[] segmentOf(BlockedBloomFilter bits, int index) {
    ByteBuffer out = ByteBuffer.allocate(segmentSize(bits, index));
    out.put(toBytes()).putInt(index);
    bits.copySegment(index, out.asLongBuffer());
    return withChecksum(out.array());
  }

  /** Sets a segment's bits, unless it is missing, damaged or of another publication. */
  boolean merge(byte[] segment, BlockedBloomFilter bits, int index) {
    ByteBuffer in = ByteBuffer.wrap(segment);
    boolean valid =
        segment.length == segmentSize(bits, index)
            && hasValidChecksum(segment)
            && Arrays.equals(segment, 0, SIZE, toBytes(), 0, SIZE)
            && in.position(SIZE).getInt() == index;
    if (valid) {
      bits.mergeSegment(index, in.asLongBuffer());
    }
    return valid;
  }

  private boolean isValid() {
    return size.probes() >= 1
        && size.probes() <= FilterSize.MAX_PROBES
        && size.blocks() >= 1
        && size.fitsInMemory()
        && keys >= 0
        && scanMillis >= 0;
  }

  private static int segmentSize(BlockedBloomFilter bits, int index) {
    return SIZE + Integer.BYTES + Long.BYTES * (bits.wordsIn(index) + 1);
  }

  /** Puts the checksum of the other bytes into the last eight. */
  private static byte[] withChecksum(byte[] bytes) {
    return ByteBuffer.wrap(bytes).putLong(bytes.length - Long.BYTES, checksum(bytes)).array();
  }

  private static boolean hasValidChecksum(byte[] bytes) {
    return ByteBuffer.wrap(bytes).getLong(bytes.length - Long.BYTES) == checksum(bytes);
  }

  private static long checksum(byte[] bytes) {
    return Hashing.komihash5_0().hashBytesToLong(bytes, 0, bytes.length - Long.BYTES);
  }
}
