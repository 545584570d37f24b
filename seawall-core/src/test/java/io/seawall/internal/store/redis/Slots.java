package io.seawall.internal.store.redis;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.store.redis.EntryFormat.Header;
import java.util.Arrays;

/** Slots without their entry's header. */
final class Slots {
  private Slots() {}

  static byte[] of(
      EntryFormat format, CacheKey key, byte[] value, Lifetime lifetime, long generation) {
    byte[] entry =
        format.write(key, new Header(0, 0), value, Entry.absent(lifetime), generation, false);
    return Arrays.copyOfRange(entry, EntryFormat.HEADER_SIZE, entry.length);
  }
}
