package io.seawall.internal.store;

import io.seawall.internal.entry.Dependencies;
import io.seawall.internal.entry.Lifetime;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A value or an absent marker from the shared store, intact and not yet decoded.
 *
 * @param unpackedSize zero unless the bytes are compressed
 */
public record StoredValue(
    long generation,
    Lifetime lifetime,
    boolean absent,
    ByteBuffer bytes,
    int unpackedSize,
    @Nullable Dependencies dependencies) {
  public StoredValue with(Dependencies checked) {
    return new StoredValue(generation, lifetime, absent, bytes, unpackedSize, checked);
  }

  /**
   * The encoded value, or null if it is damaged. It may take time, so it is not for an I/O thread.
   */
  public @Nullable ByteBuffer unpack() {
    return unpackedSize == 0 ? bytes : Compression.unpack(bytes, unpackedSize);
  }
}
