package io.seawall.internal.store;

import io.seawall.internal.value.ValueSerializer;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;
import org.jspecify.annotations.Nullable;

/** LZ4 blocks, in plain Java with bounds checks, because Redis is not trusted. */
public final class Compression {
  /** A smaller value saves too little to pay for unpacking it at each Redis hit. */
  private static final int FROM_BYTES = 4 * 1024;

  private static final int SAMPLE_BYTES = 2 * 1024;
  private static final LZ4Compressor COMPRESSOR = LZ4Factory.safeInstance().fastCompressor();
  private static final LZ4SafeDecompressor DECOMPRESSOR =
      LZ4Factory.safeInstance().safeDecompressor();

  private Compression() {}

  /** Null unless it saves a quarter. */
  public static @Nullable ByteBuffer pack(byte[] value) {
    if (value.length < FROM_BYTES || (value.length >= 16 * SAMPLE_BYTES && !mayShrink(value))) {
      return null;
    }
    ByteBuffer packed = compress(value, 0, value.length);
    return packed.remaining() <= value.length / 4 * 3 ? packed : null;
  }

  /** Null if the bytes are damaged, or the value would be too large. */
  static @Nullable ByteBuffer unpack(ByteBuffer packed, int size) {
    // LZ4 cannot shrink anything to less than 1 part in 255.
    if (size <= 0 || size > ValueSerializer.MAX_BYTES || size / 255 > packed.remaining()) {
      return null;
    }
    byte[] value = new byte[size];
    try {
      int written =
          DECOMPRESSOR.decompress(
              packed.array(), packed.arrayOffset(), packed.remaining(), value, 0);
      return written == size ? ByteBuffer.wrap(value) : null;
    } catch (LZ4Exception | IndexOutOfBoundsException damaged) {
      return null;
    }
  }

  /** A sample from the middle tells early if a long value is compressed already. */
  private static boolean mayShrink(byte[] value) {
    return compress(value, (value.length - SAMPLE_BYTES) / 2, SAMPLE_BYTES).remaining()
        <= SAMPLE_BYTES * 9 / 10;
  }

  private static ByteBuffer compress(byte[] value, int from, int length) {
    byte[] out = new byte[COMPRESSOR.maxCompressedLength(length)];
    return ByteBuffer.wrap(out, 0, COMPRESSOR.compress(value, from, length, out, 0));
  }
}
