package io.seawall.internal.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.store.ReadResult;
import io.seawall.internal.time.NodeClock;
import java.nio.ByteBuffer;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** Whatever Redis holds parses to an answer, and never to a value that nobody stored. */
class AnyBytesTest {
  private static final String SEED = "20240501";
  private static final CacheKey KEY = new CacheKey("shop:rows:7".getBytes(UTF_8));
  private static final EntryFormat FORMAT = new EntryFormat(5, new byte[0], new NodeClock());
  private static final byte[] VALUE = "the stored value".getBytes(UTF_8);

  private static byte[] entry(byte[] slots) {
    return ByteBuffer.allocate(EntryFormat.HEADER_SIZE + slots.length)
        .put(0, (byte) 1)
        .putLong(2, KEY.fingerprint())
        .put(EntryFormat.HEADER_SIZE, slots)
        .array();
  }

  private static byte[] intactEntry() {
    return entry(Slots.of(FORMAT, KEY, VALUE, new Lifetime(1, 2, 3, false), 9));
  }

  @Property(tries = 300, seed = SEED)
  void noiseHoldsNoValueEvenBehindAGoodHeader(@ForAll @Size(max = 200) byte[] noise) {
    assertThat(FORMAT.read(KEY, noise, 9).value()).isNull();
    assertThat(FORMAT.read(KEY, entry(noise), 9).value()).isNull();
  }

  @Property(tries = 1_000, seed = SEED)
  void aChangedByteGivesTheStoredValueOrNone(
      @ForAll @IntRange(max = 114) int position, @ForAll byte change) {
    byte[] bytes = intactEntry();
    bytes[position] ^= change;

    ReadResult found = FORMAT.read(KEY, bytes, 9);

    if (found.value() == null) {
      assertThat(found.unreadable()).isTrue();
      assertThat(change).isNotZero();
    } else {
      assertThat(found.value().absent()).isFalse();
      assertThat(found.value().bytes()).isEqualTo(ByteBuffer.wrap(VALUE));
    }
  }

  @Property(seed = SEED)
  void anEntryThatIsCutShortHoldsNoValue(@ForAll @IntRange(max = 114) int length) {
    assertThat(FORMAT.read(KEY, Arrays.copyOf(intactEntry(), length), 9).value()).isNull();
  }

  @Property(tries = 500, seed = SEED)
  void aRecordIsReadWholeOrTakenAsIncomplete(
      @ForAll @IntRange(max = 2) int version, @ForAll @Size(max = 70) byte[] rest) {
    byte[] bytes = ByteBuffer.allocate(2 + rest.length).put((byte) version).put(2, rest).array();

    LogRecord record = LogRecord.of(bytes);

    assertThat(record.complete()).isEqualTo(Arrays.equals(record.toBytes(), bytes));
  }

  @Property(tries = 200, seed = SEED)
  void anyListOfClearsGivesItsWholeItems(@ForAll @Size(max = 100) byte[] clears) {
    assertThat(Generations.of(1, clears).clears()).hasSizeLessThanOrEqualTo(clears.length / 24);
  }
}
