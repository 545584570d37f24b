package io.seawall.benchmarks.sliced;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The driver's end of a {@link Worker}. */
final class WorkerProcess implements AutoCloseable {
  private static final long EXIT_SECONDS = 20;

  private final String library;
  private final Process process;
  private final PrintWriter orders;
  private final BufferedReader output;

  WorkerProcess(String library, List<String> jvmOptions) {
    this.library = library;
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.add("-Dseawall.shop=" + System.getProperty("seawall.shop"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Worker.class.getName()));
    try {
      process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    orders = new PrintWriter(process.outputWriter(StandardCharsets.UTF_8), true);
    output = process.inputReader(StandardCharsets.UTF_8);
  }

  /** Gives an order without waiting. {@link #reply} must follow. */
  void send(Order order) {
    orders.println(Worker.JSON.writeValueAsString(order));
  }

  String reply() throws IOException {
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.startsWith(Worker.REPLY)) {
        return line.substring(Worker.REPLY.length());
      }
      if (!line.isEmpty()) {
        System.err.println(line);
      }
    }
    throw new IOException("The JVM of " + library + " has ended. Its reason stands above.");
  }

  String ask(Order order) throws IOException {
    send(order);
    return reply();
  }

  /** The processor time of the worker and of what it has started. */
  Duration cpu() {
    return Stream.concat(Stream.of(process.toHandle()), process.descendants())
        .map(handle -> handle.info().totalCpuDuration().orElse(Duration.ZERO))
        .reduce(Duration.ZERO, Duration::plus);
  }

  /** Lets the JVM exit by itself first, which is when a profiler writes its file. */
  @Override
  public void close() {
    orders.close();
    process.onExit().completeOnTimeout(process, EXIT_SECONDS, TimeUnit.SECONDS).join();
    process.destroyForcibly();
  }
}
