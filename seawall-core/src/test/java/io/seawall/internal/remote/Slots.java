package io.seawall.internal.remote;

import io.seawall.internal.model.CacheKey;
import io.seawall.internal.model.Lifetime;
import io.seawall.internal.remote.EntryFormat.Header;
import java.util.Arrays;

/** Slots without their entry's header. */
final class Slots {
  private Slots() {}

  static byte[] of(
      EntryFormat format, CacheKey key, byte[] value, Lifetime lifetime, long generation) {
    byte[] entry = format.write(key, new Header(0, 0), value, lifetime, generation);
    return Arrays.copyOfRange(entry, EntryFormat.HEADER_SIZE, entry.length);
  }
}
