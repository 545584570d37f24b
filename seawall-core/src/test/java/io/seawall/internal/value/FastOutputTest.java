package io.seawall.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.io.KryoBufferOverflowException;
import com.esotericsoftware.kryo.io.Output;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stored values must not depend on which output wrote them. */
class FastOutputTest {
  @ParameterizedTest
  @ValueSource(strings = {"", "?", "\0", "\177", "é", "红", "\ud800", "😀"})
  void writesKryosBytesForTextOfAnyLength(String ending) {
    IntStream.concat(IntStream.range(0, 300), IntStream.of(8_191, 8_192, 1 << 20))
        .forEach(
            length -> {
              String text = "x".repeat(length) + ending;
              assertThat(twice(new FastOutput(), text))
                  .as("%d", length)
                  .isEqualTo(twice(new Output(256, -1), text));
            });
  }

  @Test
  void takesTextUpToTheLimitAndNoMore() {
    int prefix = 4;
    Output full = new FastOutput();
    full.writeString("x".repeat(ValueSerializer.MAX_BYTES - prefix));

    assertThat(full.position()).isEqualTo(ValueSerializer.MAX_BYTES);
    assertThatThrownBy(
            () -> new FastOutput().writeString("x".repeat(ValueSerializer.MAX_BYTES - prefix + 1)))
        .isInstanceOf(KryoBufferOverflowException.class);
  }

  private static byte[] twice(Output output, String text) {
    output.writeString(text);
    output.writeString(null);
    output.writeString(text);
    return output.toBytes();
  }
}
