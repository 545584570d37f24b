package io.seawall.benchmarks.sliced;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.zip.DeflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

/** Values that compress too well would flatter a cache that compresses. */
class SizeTest {
  @ParameterizedTest
  @CsvSource({"PROSE, 0.37, 0.45", "JSON, 0.25, 0.45", "TEN_KB, 0.25, 0.5", "ONE_MB, 0.25, 0.5"})
  void textHasItsSizeAndCompressesLikeRealText(Size size, double least, double most) {
    assertThat(size.descriptions())
        .doesNotHaveDuplicates()
        .allSatisfy(
            text -> {
              assertThat(text.length()).isBetween(size.length - 500, size.length);
              assertThat(deflated(text.getBytes(StandardCharsets.UTF_8))).isBetween(least, most);
            });
  }

  @Test
  void aJsonDocumentIsWhole() {
    assertThat(new JsonMapper().readTree(Size.JSON.descriptions().get(0)).size()).isGreaterThan(30);
  }

  @Test
  void randomBytesDoNotCompress() throws IOException {
    assertThat(deflated(Writes.randomBytes(0, Size.ONE_MB.length))).isGreaterThan(1);
  }

  private static double deflated(byte[] bytes) throws IOException {
    try (InputStream packed = new DeflaterInputStream(new ByteArrayInputStream(bytes))) {
      return (double) packed.readAllBytes().length / bytes.length;
    }
  }
}
