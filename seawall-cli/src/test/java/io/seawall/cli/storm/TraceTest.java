package io.seawall.cli.storm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-7\na b\n商品\n-7\n",
        "\uFEFF-7\r\na b\r\n商品\r\n-7",
        "-7\ra b\r商品\r-7\r",
        "\n-7 \n\n \t\n a b\n商品\n-7\n\n"
      })
  void readsTheSameKeysHoweverTheFileWasSaved(String text) throws IOException {
    for (byte[] bytes : new byte[][] {text.getBytes(UTF_8), gzip(text)}) {
      Trace trace = read(bytes);
      assertThat(trace.requests()).containsExactly("-7", "a b", "商品", "-7");
      assertThat(trace.keys()).containsExactly("-7", "a b", "商品");
    }
  }

  @Test
  void saysWhatIsWrongWithAFile() {
    assertThatThrownBy(() -> read(new byte[0])).hasMessageContaining("has no keys");
    assertThatThrownBy(() -> read("café\n".getBytes(ISO_8859_1))).hasMessageContaining("not UTF-8");
    assertThatThrownBy(() -> read("a\r\nb\0".getBytes(UTF_8)))
        .hasMessageContainingAll("line 2 ", "NUL");
    assertThatThrownBy(() -> read(gzip("x".repeat(801)))).hasMessageContaining("800 characters");
    assertThatThrownBy(() -> read(gzip("\n".repeat(10_000_001)))).hasMessageContaining("limit");
    assertThatThrownBy(() -> read(Arrays.copyOf(gzip("a\nb\n"), 12)))
        .hasMessageContaining("cannot read the trace");
  }

  @Test
  void noticesAHeadingAboveIds() throws IOException {
    assertThat(read("time,key\r\n1,a\r\n2,b".getBytes(UTF_8)).seemsToHaveHeading()).isTrue();
    assertThat(read("alice\nbob\nr2d2".getBytes(UTF_8)).seemsToHaveHeading()).isFalse();
    assertThat(read("1\n2".getBytes(UTF_8)).seemsToHaveHeading()).isFalse();
  }

  @Test
  void theGeneratedWorkloadIsSkewedAndRepeatable() {
    Trace trace = Trace.generated();
    assertThat(trace).isEqualTo(Trace.generated());
    assertThat(trace.requests().stream().filter("product-1"::equals).count())
        .isGreaterThan(100L * trace.requests().size() / trace.keys().size());
  }

  private Trace read(byte[] bytes) throws IOException {
    return Trace.read(Files.write(directory.resolve("trace"), bytes));
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
