package io.seawall.testing;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.NodeStatus.RedisState;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A class's {@code main} in a JVM of its own, on the tests' class path. */
public final class ChildJvm implements AutoCloseable {
  public static final String THIS_JAVA = System.getProperty("java.home");

  private final Process process;
  private final BufferedReader output;

  public ChildJvm(String javaHome, List<String> options, Class<?> main, String... arguments)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(javaHome, "bin", "java").toString());
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
    command.addAll(options);
    command.add(main.getName());
    command.addAll(List.of(arguments));
    process = new ProcessBuilder(command).redirectErrorStream(true).start();
    output = process.inputReader();
  }

  /** A node of the standalone server, for a child's {@code main}. */
  public static Seawall join(String uri, String namespace) {
    RedisSettings redis = RedisSettings.of(uri).timeout(Fleet.PATIENT);
    Seawall node = Seawall.builder().redis(redis).namespace(namespace).build();
    eventually().until(() -> node.status().redis() == RedisState.UP);
    return node;
  }

  public void awaitLine(String line) {
    assertThat(output.lines().anyMatch(line::equals)).as("the child printed %s", line).isTrue();
  }

  /** Waits for a normal end, and returns what was printed. */
  public String finish() throws InterruptedException {
    String printed = output.lines().collect(Collectors.joining("\n"));
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }

  public void send(String line) throws IOException {
    process.outputWriter().write(line + "\n");
    process.outputWriter().flush();
  }

  /** Sends a signal such as {@code STOP} or {@code CONT}. */
  public void signal(String name) throws IOException, InterruptedException {
    String command = "kill -%s %d".formatted(name, process.pid());
    assertThat(new ProcessBuilder("sh", "-c", command).start().waitFor()).isZero();
  }

  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  @Override
  public void close() {
    kill();
  }
}
