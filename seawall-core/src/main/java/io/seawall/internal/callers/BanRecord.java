package io.seawall.internal.callers;

import io.seawall.internal.time.NodeClock;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A ban, or the lifting of one, which is a manual ban that ends as it is made. Of two records on
 * one target the later wins, in whichever order they arrive.
 *
 * <p>Stored big-endian: the version (1 byte), the strikes (1), when it was made (8) and when it
 * ends (8) in milliseconds on Redis's clock, and the target.
 *
 * @param strikes 0 for a manual record, and n for a caller's nth automatic ban in a row
 */
record BanRecord(ClientId target, int strikes, long madeAt, long endsAt)
    implements Comparable<BanRecord> {
  static final int MAX_STRIKES = Byte.MAX_VALUE;

  private static final byte VERSION = 1;
  private static final int HEADER_BYTES = 18;

  /** No clock shows a later time, and sums of times up to this one cannot overflow. */
  private static final long LATEST = 100 * NodeClock.FOREVER;

  /** Null if the bytes are damaged or of another version. */
  static @Nullable BanRecord read(byte[] bytes) {
    try {
      ByteBuffer in = ByteBuffer.wrap(bytes);
      in.get();
      int strikes = in.get();
      long madeAt = in.getLong();
      long endsAt = in.getLong();
      BanRecord record = new BanRecord(ClientId.read(in), strikes, madeAt, endsAt);
      // Redis removes a record by its bytes, so only the one way to write it is accepted.
      return record.isValid() && Arrays.equals(record.toBytes(), bytes) ? record : null;
    } catch (BufferUnderflowException e) {
      return null;
    }
  }

  byte[] toBytes() {
    byte[] tail = target.toBytes();
    ByteBuffer out = ByteBuffer.allocate(HEADER_BYTES + tail.length);
    return out.put(VERSION).put((byte) strikes).putLong(madeAt).putLong(endsAt).put(tail).array();
  }

  boolean isAutomatic() {
    return strikes > 0;
  }

  /**
   * A record that lifts a ban never bans, even when a clock that is slightly behind sees its end
   * ahead.
   */
  boolean bansAt(long now) {
    return endsAt > Math.max(now, madeAt);
  }

  /** Null for a ban without expiry. */
  @Nullable Duration remaining(long now) {
    return endsAt - madeAt >= NodeClock.FOREVER ? null : Duration.ofMillis(endsAt - now);
  }

  boolean supersedes(BanRecord other) {
    return madeAt != other.madeAt ? madeAt > other.madeAt : compareTo(other) > 0;
  }

  BanRecord shifted(long millis) {
    return new BanRecord(target, strikes, madeAt + millis, endsAt + millis);
  }

  /** Whether a node could have made this. Any other might be listed, yet never be overridden. */
  private boolean isValid() {
    return strikes >= 0 && 0 <= madeAt && madeAt <= endsAt && endsAt <= LATEST && target.hasText();
  }

  /** By end, with ties broken alike on every node. */
  @Override
  public int compareTo(BanRecord other) {
    return endsAt != other.endsAt
        ? Long.compare(endsAt, other.endsAt)
        : Arrays.compare(toBytes(), other.toBytes());
  }
}
