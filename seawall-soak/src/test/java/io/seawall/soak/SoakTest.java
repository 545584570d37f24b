package io.seawall.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class SoakTest {
  private final StringWriter printed = new StringWriter();

  @Test
  void aShortRunFindsNoViolationAndLeavesNoProcess() {
    int status =
        soak(
            "--topology",
            "standalone",
            "--duration",
            "20",
            "--seed",
            "11",
            "--fault",
            "node killed,Redis restarts from an old snapshot");

    assertThat(status).as(printed.toString()).isZero();
    assertThat(printed.toString())
        .contains("node killed")
        .containsPattern("held to the tight bound +[1-9]");
    assertThat(ProcessHandle.current().descendants()).isEmpty();
  }

  @Test
  void withoutIntentsAKilledWriterLeavesOldValues() {
    int status =
        soak(
            "--topology",
            "standalone",
            "--duration",
            "10",
            "--fault",
            "node killed",
            "--no-intents");

    assertThat(status).as(printed.toString()).isEqualTo(1);
    assertThat(printed.toString()).contains("VIOLATION: old value after an unfinished write");
  }

  @Test
  void refusesAFaultThatTheTopologyDoesNotHave() {
    assertThat(soak("--topology", "standalone", "--fault", "split brain")).isEqualTo(2);
    assertThat(printed.toString())
        .contains("--fault must be one of", "heap full", "but is 'split brain'");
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
