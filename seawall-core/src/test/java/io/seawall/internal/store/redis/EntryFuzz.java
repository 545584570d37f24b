package io.seawall.internal.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.fuzz.FuzzTarget;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.store.StoredValue;
import io.seawall.internal.time.NodeClock;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * An entry gives no value but one that it holds under a right checksum. Jazzer sees what is
 * compared, so it can forge those.
 */
public final class EntryFuzz implements FuzzTarget {
  private static final long GENERATION = 9;
  private static final int BEFORE_DEADLINES = 32;
  private static final CacheKey KEY = new CacheKey("shop:rows:7".getBytes(UTF_8));
  private static final byte[] VALUE = "the stored value".getBytes(UTF_8);

  private final EntryFormat format = new EntryFormat(5, new byte[0], new NodeClock());

  @Override
  public List<byte[]> seeds() {
    Lifetime lifetime = new Lifetime(1, 2, 3, false);
    byte[] own = Slots.of(format, KEY, VALUE, lifetime, GENERATION);
    byte[] absent = Slots.of(format, KEY, null, lifetime, GENERATION);
    byte[] other =
        Slots.of(
            new EntryFormat(6, new byte[0], new NodeClock()),
            KEY,
            new byte[3],
            lifetime,
            GENERATION);
    return List.of(entry(), entry(own), entry(absent), entry(other, own));
  }

  @Override
  public void check(byte[] bytes) {
    StoredValue slot = format.read(KEY, bytes, GENERATION).value();
    if (slot != null && !slot.absent()) {
      byte[] value = new byte[slot.bytes().remaining()];
      slot.bytes().get(value);
      byte[] intact = Slots.of(format, KEY, value, slot.lifetime(), slot.generation());
      assertThat(bytes).containsSequence(Arrays.copyOf(intact, BEFORE_DEADLINES));
    }
  }

  private static byte[] entry(byte[]... slots) {
    int size = List.of(slots).stream().mapToInt(slot -> slot.length).sum();
    ByteBuffer out = ByteBuffer.allocate(EntryFormat.HEADER_SIZE + size);
    out.put(0, (byte) 1).putLong(2, KEY.fingerprint()).position(EntryFormat.HEADER_SIZE);
    List.of(slots).forEach(out::put);
    return out.array();
  }
}
