package check;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A {@link Node} in a JVM of its own, on one version's class path. */
final class NodeProcess implements AutoCloseable {
  private final String name;
  private final Process process;
  private final PrintWriter commands;
  private final BufferedReader answers;

  NodeProcess(String name, String classPath, String redis, String namespace, Duration sourceLag)
      throws IOException {
    this.name = name;
    process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                Node.class.getName(),
                redis,
                namespace,
                sourceLag.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    commands = new PrintWriter(process.outputWriter(), true);
    answers = process.inputReader();
  }

  String ask(String command) throws IOException {
    commands.println(command);
    String answer = answers.readLine();
    if (answer == null) {
      throw new IOException("The node '" + name + "' ended before it answered: " + command);
    }
    return answer;
  }

  @Override
  public String toString() {
    return name;
  }

  @Override
  public void close() throws InterruptedException {
    commands.close();
    if (!process.waitFor(10, TimeUnit.SECONDS)) {
      process.destroyForcibly();
    }
  }
}
