package io.seawall.internal.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Dependencies;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.store.StoredValue;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ValueEnvelopeTest {
  private static final byte[] NAMESPACE = "n:".getBytes(UTF_8);
  private static final Dependencies DEPENDENCIES =
      new Dependencies(
          List.of(new WriteTarget(2, 5_000, new CacheKey("n:c:1".getBytes(UTF_8), 3))),
          List.of(9L),
          List.of());
  private static final byte[] BYTES =
      HexFormat.of()
          .parseHex(
              "01"
                  + "01"
                  + "0001"
                  + "0000000000000002"
                  + "0000000000001388"
                  + "0000000000000003"
                  + "00000005"
                  + "6e3a633a31"
                  + "0000000000000009"
                  + "2a");

  @Test
  void version1HasTheseBytes() {
    assertThat(bytesOf(ValueEnvelope.around(new byte[] {42}, DEPENDENCIES, true))).isEqualTo(BYTES);
    assertThat(ValueEnvelope.of(ByteBuffer.wrap(BYTES), NAMESPACE))
        .isEqualTo(new ValueEnvelope(DEPENDENCIES, 0, ByteBuffer.wrap(new byte[] {42})));
    assertThat(ValueEnvelope.schemaHashOf(0)).isEqualTo(0x5EA3_A11E_17E2_DED1L);
  }

  @Test
  void aCompressedValueHasTheseBytes() {
    String block = "1f000100" + "ff".repeat(15) + "f6" + "50" + "00".repeat(5);
    byte[] bytes = HexFormat.of().parseHex("01" + "02" + "00001000" + block);

    assertThat(bytesOf(ValueEnvelope.around(new byte[4_096], null, true))).isEqualTo(bytes);
    assertThat(unpack(bytes, 4_096)).isEqualTo(ByteBuffer.wrap(new byte[4_096]));
    assertThat(Stream.of(-1, 4_095, 4_097, Integer.MAX_VALUE).map(size -> unpack(bytes, size)))
        .containsOnlyNulls();
  }

  private static ByteBuffer unpack(byte[] envelope, int size) {
    ByteBuffer block = ValueEnvelope.of(ByteBuffer.wrap(envelope), NAMESPACE).value();
    return new StoredValue(0, new Lifetime(0, 0, 0, false), false, block, size, null).unpack();
  }

  private static byte[] bytesOf(ValueEnvelope envelope) {
    ByteBuffer out = ByteBuffer.allocate(envelope.size());
    envelope.writeTo(out);
    return out.array();
  }

  @Test
  void aListThatIsCutShortIsUnreadable() {
    for (int length = 0; length < BYTES.length - 1; length++) {
      assertThat(ValueEnvelope.of(ByteBuffer.wrap(BYTES, 0, length), NAMESPACE)).isNull();
    }
  }
}
