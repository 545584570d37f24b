package io.seawall.internal.value;

import com.esotericsoftware.kryo.io.Input;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * Kryo's input, with a limit on the sum of all lengths that the bytes declare. Kryo checks each
 * against the bytes left, but a thousand nested arrays could each claim all of them.
 */
final class BoundedInput extends Input {
  private long budget;

  /** Takes ownership of the array, which Kryo writes to while it reads a string. */
  BoundedInput(byte[] bytes) {
    super(bytes);
    budget = bytes.length;
  }

  @Override
  public int validateArrayLength(int length, int bytesPerElement) {
    // Every element takes at least one byte of its own.
    budget -= length;
    if (length < 0 || budget < 0) {
      throw new CodecException("The bytes are damaged: they claim more elements than they hold");
    }
    return super.validateArrayLength(length, bytesPerElement);
  }

  /** Kryo decodes a long string char by char. One that is all ASCII can be copied as it is. */
  @Override
  public @Nullable String readString() {
    int start = position;
    if (readVarIntFlag()) {
      int length = readVarIntFlag(true) - 1;
      if (length > 0 && length <= limit - position && isAscii(length)) {
        position += length;
        return new String(buffer, position - length, length, StandardCharsets.ISO_8859_1);
      }
      position = start;
    }
    return super.readString();
  }

  private boolean isAscii(int length) {
    int bits = 0;
    for (int i = position; i < position + length; i++) {
      bits |= buffer[i];
    }
    return bits >= 0;
  }
}
