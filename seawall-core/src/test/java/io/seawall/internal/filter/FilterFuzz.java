package io.seawall.internal.filter;

import static org.assertj.core.api.Assertions.assertThat;

import com.dynatrace.hash4j.hashing.Hashing;
import io.seawall.fuzz.FuzzTarget;
import io.seawall.internal.entry.LogPosition;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** A segment and the manifest at its start, as they are and with their checksums made right. */
public final class FilterFuzz implements FuzzTarget {
  private static final long KEY = 0x0123456789ABCDEFL;
  private static final Manifest SEED =
      new Manifest(new FilterSize(2, 3), 2, 3, 4, 5, 6, new LogPosition(7, 8));
  private static final int MANIFEST_SIZE = SEED.toBytes().length;

  /** A manifest may ask for half of the heap, which would leave little time for fuzzing. */
  private static final int MOST_BLOCKS = 5_000;

  @Override
  public List<byte[]> seeds() {
    BlockedBloomFilter bits = new BlockedBloomFilter(SEED.size());
    bits.add(KEY);
    return List.of(SEED.toBytes(), SEED.segmentOf(bits, 0));
  }

  @Override
  public void check(byte[] bytes) {
    BlockedBloomFilter bits = new BlockedBloomFilter(SEED.size());
    assertThat(SEED.merge(bytes, bits, 0)).isEqualTo(bits.mightContain(KEY));
    use(Manifest.of(bytes), bytes);
    if (bytes.length >= MANIFEST_SIZE) {
      byte[] segment = sealed(sealed(bytes.clone(), MANIFEST_SIZE), bytes.length);
      use(Manifest.of(Arrays.copyOf(segment, MANIFEST_SIZE)), segment);
    }
  }

  private static void use(Manifest manifest, byte[] segment) {
    if (manifest == null) {
      return;
    }
    assertThat(manifest.size().bits() / Byte.SIZE)
        .isBetween(1L, Runtime.getRuntime().maxMemory() / 2);
    assertThat(manifest.keys()).isNotNegative();
    assertThat(manifest.scanMillis()).isNotNegative();
    assertThat(manifest.size().rateWith(manifest.keys())).isBetween(0.0, 1.001);
    if (manifest.size().blocks() <= MOST_BLOCKS) {
      BlockedBloomFilter bits = new BlockedBloomFilter(manifest.size());
      if (manifest.merge(segment, bits, 0)) {
        assertThat(manifest.segmentOf(bits, 0)).isEqualTo(segment);
      }
      bits.add(KEY);
      assertThat(bits.mightContain(KEY)).isTrue();
    }
  }

  private static byte[] sealed(byte[] bytes, int end) {
    long checksum = Hashing.komihash5_0().hashBytesToLong(bytes, 0, end - Long.BYTES);
    return ByteBuffer.wrap(bytes).putLong(end - Long.BYTES, checksum).array();
  }
}
