package io.seawall.internal.value;

import com.esotericsoftware.kryo.io.Output;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Kryo's output, which writes the same bytes, but long ASCII strings in one piece. */
final class FastOutput extends Output {
  /** Kryo has another form for ASCII up to this length. */
  private static final int SHORT_STRING = 32;

  FastOutput() {
    super(256, ValueLimits.MAX_BYTES);
  }

  @Override
  public void writeString(@Nullable String text) {
    if (text != null && text.length() > SHORT_STRING && text.length() <= maxCapacity) {
      byte[] ascii = text.getBytes(StandardCharsets.US_ASCII);
      if (text.equals(new String(ascii, StandardCharsets.ISO_8859_1))) {
        writeVarIntFlag(true, ascii.length + 1, true);
        writeBytes(ascii);
        return;
      }
    }
    super.writeString(text);
  }

  /** Grows in one step, where Kryo would allocate every size on the way. */
  @Override
  public void writeBytes(byte[] bytes, int offset, int count) {
    if (count > capacity && count <= maxCapacity - position) {
      capacity = position + count;
      buffer = Arrays.copyOf(buffer, capacity);
    }
    super.writeBytes(bytes, offset, count);
  }

  /** A value that ends with its large part needs no further copy. */
  @Override
  public byte[] toBytes() {
    return position == buffer.length ? buffer : super.toBytes();
  }
}
