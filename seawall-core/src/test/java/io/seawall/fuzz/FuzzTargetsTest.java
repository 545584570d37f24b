package io.seawall.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.HexFormat;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs every target briefly without Jazzer, so that none falls out of step with its parser. */
class FuzzTargetsTest {
  static Set<String> names() {
    return Fuzzer.TARGETS.keySet();
  }

  @ParameterizedTest
  @MethodSource("names")
  void seedsPassWholeAndWithAChangedByte(String name) {
    FuzzTarget target = Fuzzer.TARGETS.get(name);
    Random random = new Random(7);

    assertThat(target.seeds()).isNotEmpty();
    for (byte[] seed : target.seeds()) {
      target.check(seed);
      for (int i = 0; i < 20; i++) {
        byte[] changed = seed.clone();
        changed[random.nextInt(seed.length)] = (byte) random.nextInt();
        assertThatCode(() -> target.check(changed))
            .as(HexFormat.of().formatHex(changed))
            .doesNotThrowAnyException();
      }
    }
  }
}
