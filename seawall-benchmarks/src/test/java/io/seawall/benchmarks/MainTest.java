package io.seawall.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class MainTest {
  private final StringWriter errors = new StringWriter();

  @TempDir Path out;

  @Test
  void timesOneCellInAWorkerAndWritesItsTableAndTheChart() {
    assertThat(run("--cell miss --only seawall --slice 5 --rounds 1")).as("%s", errors).isZero();

    assertThat(out.resolve("tables.md"))
        .content()
        .startsWith(
            "`./dev bench --cell miss --only seawall --slice 5 --rounds 1 --out "
                + out.getFileName()
                + "` on ")
        .contains("### Cold miss, 64 threads")
        .containsPattern("\\| Seawall \\| [\\d,.]+ \\|")
        .doesNotContain("JetCache");
    assertThat(out.resolve("chart.svg")).content().startsWith("<svg");
  }

  @ParameterizedTest
  @CsvSource({
    "--cell hot, --cell must be one of",
    "--only memcached, --only must be one of",
    "redis --cell miss, leave nothing to run",
    "protection --storm gale, --storm must be one of",
    "--slice 0, --slice must be from 1 to",
    "--trace no-such-file, cannot read the trace"
  })
  void refusesABadOptionBeforeItRunsAnything(String arguments, String reason) {
    assertThat(run(arguments)).isEqualTo(2);
    assertThat(errors.toString()).contains(reason);
    assertThat(out).isEmptyDirectory();
  }

  private int run(String arguments) {
    return new CommandLine(new Main())
        .setErr(new PrintWriter(errors, true))
        .execute(
            Stream.concat(Stream.of(arguments.split(" ", -1)), Stream.of("--out", out.toString()))
                .toArray(String[]::new));
  }
}
