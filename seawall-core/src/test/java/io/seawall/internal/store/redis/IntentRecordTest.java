package io.seawall.internal.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.WriteTarget;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;

class IntentRecordTest {
  private static final byte[] NAMESPACE = "n:".getBytes(UTF_8);
  private static final List<WriteTarget> WRITES =
      List.of(
          new WriteTarget(2, 5_000, new CacheKey("n:c:1".getBytes(UTF_8), 3)),
          new WriteTarget(4, 0, null));
  private static final byte[] BYTES =
      HexFormat.of()
          .parseHex(
              "01"
                  + "0000000000000009"
                  + "0000000000000002"
                  + "0000000000001388"
                  + "0000000000000003"
                  + "00000005"
                  + "6e3a633a31"
                  + "0000000000000004"
                  + "0000000000000000"
                  + "0000000000000000"
                  + "00000000");

  @Test
  void version1HasTheseBytes() {
    assertThat(IntentRecord.toBytes(9, WRITES)).isEqualTo(BYTES);
    assertThat(IntentRecord.writesOf(BYTES, NAMESPACE)).isEqualTo(WRITES);
  }

  @Test
  void damageAndOtherNamespacesAreLeftOut() {
    for (int length = 0; length < BYTES.length; length++) {
      assertThat(IntentRecord.writesOf(Arrays.copyOf(BYTES, length), NAMESPACE))
          .isEqualTo(WRITES.subList(0, length < 42 ? 0 : 1));
    }
    assertThat(IntentRecord.writesOf(BYTES, "m:".getBytes(UTF_8))).isEmpty();
  }
}
