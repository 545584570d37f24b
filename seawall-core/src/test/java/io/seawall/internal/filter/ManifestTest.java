package io.seawall.internal.filter;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.entry.LogPosition;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class ManifestTest {
  private static final String MANIFEST =
      "01030000000000000001000000000000000200000000000000030000000000000004000000000000"
          + "00050000000000000006000000000000000700000000000000082c1bb026e4826454";
  private static final String REST_OF_SEGMENT =
      "00000000000000000000000000000000000000000000000000000000000000008000000000000100"
          + "000000000000000000000000000000000000000000000008000000006eb23d5d178a9b0d";

  private final FilterSize size = new FilterSize(1, 3);
  private final Manifest manifest = new Manifest(size, 2, 3, 4, 5, 6, new LogPosition(7, 8));
  private final byte[] segment = HexFormat.of().parseHex(MANIFEST + REST_OF_SEGMENT);

  @Test
  void version1HasTheseBytes() {
    BlockedBloomFilter bits = new BlockedBloomFilter(size);
    bits.add(0x0123456789ABCDEFL);

    assertThat(HexFormat.of().formatHex(manifest.segmentOf(bits, 0)))
        .isEqualTo(MANIFEST + REST_OF_SEGMENT);
    assertThat(Manifest.of(HexFormat.of().parseHex(MANIFEST))).isEqualTo(manifest);
    BlockedBloomFilter fetched = new BlockedBloomFilter(size);
    assertThat(manifest.merge(segment, fetched, 0)).isTrue();
    assertThat(fetched.mightContain(0x0123456789ABCDEFL)).isTrue();
  }

  @Test
  void everyChangedOrMissingByteIsNoticed() {
    for (int i = 0; i < segment.length; i++) {
      byte[] changed = segment.clone();
      changed[i] ^= 1;
      assertThat(manifest.merge(changed, new BlockedBloomFilter(size), 0)).isFalse();
      assertThat(manifest.merge(Arrays.copyOf(segment, i), new BlockedBloomFilter(size), 0))
          .isFalse();
      if (i < MANIFEST.length() / 2) {
        assertThat(Manifest.of(Arrays.copyOf(changed, MANIFEST.length() / 2))).isNull();
      }
    }
  }

  @Test
  void aSegmentOfAnotherPublicationOrAnImpossibleSizeIsRefused() {
    Manifest later = new Manifest(size, 2, 3, 4, 5, 9, new LogPosition(7, 8));
    Manifest vast = new Manifest(new FilterSize(1L << 40, 3), 2, 3, 4, 5, 6, new LogPosition(7, 8));

    assertThat(later.merge(segment, new BlockedBloomFilter(size), 0)).isFalse();
    assertThat(Manifest.of(vast.toBytes())).isNull();
  }

  @Test
  void negativeCountsAreRefused() {
    LogPosition position = new LogPosition(7, 8);

    assertThat(Manifest.of(new Manifest(size, 2, 3, -1, 5, 6, position).toBytes())).isNull();
    assertThat(Manifest.of(new Manifest(size, 2, 3, 4, -1, 6, position).toBytes())).isNull();
  }
}
