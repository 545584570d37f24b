package io.seawall.internal.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Dependencies;
import io.seawall.internal.entry.WriteTarget;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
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
    assertThat(ValueEnvelope.toBytes(DEPENDENCIES, new byte[] {42})).isEqualTo(BYTES);
    assertThat(ValueEnvelope.of(ByteBuffer.wrap(BYTES), NAMESPACE))
        .isEqualTo(new ValueEnvelope(DEPENDENCIES, ByteBuffer.wrap(new byte[] {42})));
    assertThat(ValueEnvelope.schemaHashOf(0)).isEqualTo(0x5EA3_A11E_17E2_DED1L);
  }

  @Test
  void aListThatIsCutShortIsUnreadable() {
    for (int length = 0; length < BYTES.length - 1; length++) {
      assertThat(ValueEnvelope.of(ByteBuffer.wrap(BYTES, 0, length), NAMESPACE)).isNull();
    }
  }
}
