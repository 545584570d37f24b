package io.seawall.benchmarks.scale;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Takes the measurements in a JVM of their own, whose heap holds nothing of other suites. */
public final class Scale {
  /** Not 1, with which a JVM ends when it cannot start. */
  private static final int MISSED = 10;

  private Scale() {}

  /** Hands the tables to {@code markdown}, and returns whether every target is met. */
  public static boolean run(boolean quick, Consumer<String> markdown, Consumer<String> progress)
      throws InterruptedException {
    progress.accept("scale: starting its JVM");
    try {
      Process jvm =
          new ProcessBuilder(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "-Xms2g",
                  "-Xmx2g",
                  "-XX:+AlwaysPreTouch",
                  "-cp",
                  System.getProperty("java.class.path"),
                  Scale.class.getName(),
                  Boolean.toString(quick))
              .redirectError(Redirect.INHERIT)
              .start();
      markdown.accept(new String(jvm.getInputStream().readAllBytes(), UTF_8));
      int exit = jvm.waitFor();
      if (exit != 0 && exit != MISSED) {
        throw new IllegalStateException("The scale suite failed with exit code " + exit);
      }
      return exit == 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The forked JVM. Its one argument says whether the run is a quick one. */
  public static void main(String[] args) throws InterruptedException {
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              failure.printStackTrace();
              System.exit(1);
            });
    Effort effort = Boolean.parseBoolean(args[0]) ? Effort.QUICK : Effort.FULL;
    List<Section> sections =
        List.of(
            Growth.section(effort),
            Idle.section(effort),
            Delays.section(effort),
            Churn.section(effort));
    System.out.print(String.join("\n", sections.stream().map(Section::markdown).toList()));
    System.exit(sections.stream().allMatch(Section::met) ? 0 : MISSED);
  }
}
