package io.seawall.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class SoakTest {
  private final StringWriter printed = new StringWriter();

  @Test
  void aShortRunFindsNoViolationAndLeavesNoProcess() {
    int status = soak("--topology", "standalone", "--duration", "20", "--seed", "11");

    assertThat(status).as(printed.toString()).isZero();
    assertThat(printed.toString())
        .contains("Redis restarts from an old snapshot")
        .containsPattern("held to the tight bound +[1-9]");
    assertThat(ProcessHandle.current().descendants()).isEmpty();
  }

  @Test
  void refusesARunTooShortForAFault() {
    assertThat(soak("--duration", "20")).isEqualTo(2);
    assertThat(printed.toString()).contains("--duration must be at least 40");
  }

  private int soak(String... arguments) {
    PrintWriter out = new PrintWriter(printed);
    return Soak.command().setOut(out).setErr(out).execute(arguments);
  }
}
