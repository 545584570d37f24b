package io.seawall.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values that a command returned, by position. */
public final class Reply {
  private final List<@Nullable Object> values;

  Reply(List<@Nullable Object> values) {
    this.values = values;
  }

  public int size() {
    return values.size();
  }

  /** A server whose Lua tells floats from integers sends the former as text. */
  public long number(int index) {
    return values.get(index) instanceof Long number
        ? number
        : (long) Double.parseDouble(text(index));
  }

  public byte[] bytes(int index) {
    return (byte[]) Objects.requireNonNull(values.get(index));
  }

  public String text(int index) {
    return new String(bytes(index), UTF_8);
  }

  /** A value that was sent as {@link #token(long)}. */
  public long tokenAt(int index) {
    return ByteBuffer.wrap(bytes(index)).getLong();
  }

  /** Lua's numbers hold only 53 bits, so tokens travel as strings of eight bytes. */
  public static byte[] token(long token) {
    return ByteBuffer.allocate(Long.BYTES).putLong(token).array();
  }
}
