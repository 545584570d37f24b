package io.seawall.soak;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A {@link NodeMain}, seen from outside. */
final class NodeProcess {
  private static final long PATIENCE_SECONDS = 120;

  /** A small heap, so that a leak soon shows. Standard output is for events alone. */
  private static final List<String> JVM_OPTIONS =
      List.of(
          "-Xmx96m",
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-XX:-UsePerfData",
          "-XX:+DisplayVMOutputToStderr",
          "-Xlog:disable");

  final int id;

  private final Process process;
  private final CompletableFuture<Void> started = new CompletableFuture<>();
  private final CompletableFuture<Void> drained = new CompletableFuture<>();
  private volatile CompletableFuture<Void> heapFreed = new CompletableFuture<>();

  NodeProcess(int id, boolean intents, List<String> arguments, Consumer<Event> events) {
    this.id = id;
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JVM_OPTIONS);
    command.add("-D" + NodeMain.NO_INTENTS + "=" + !intents);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), NodeMain.class.getName()));
    command.add(Integer.toString(id));
    command.addAll(arguments);
    process = launch(command);
    Thread listener = new Thread(() -> listen(events), "node-" + id);
    listener.setDaemon(true);
    listener.start();
  }

  /** Waits for the node's first event. */
  void awaitStart() {
    started.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** One shell both stops and resumes it, so it does not stay frozen if this JVM is killed. */
  void freeze(long nanos) {
    String script = "trap '' INT TERM HUP; kill -s STOP $0; sleep $1; kill -s CONT $0";
    launch(List.of("sh", "-c", script, Long.toString(process.pid()), Time.seconds(nanos)))
        .onExit()
        .join();
  }

  /** Returns when the heap is free again. */
  void fillHeap() {
    heapFreed = new CompletableFuture<>();
    give(Order.FILL_HEAP);
    CompletableFuture.anyOf(heapFreed, drained)
        .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
        .join();
  }

  @SuppressWarnings("EnumOrdinal") // Both ends run the same build.
  void give(Order order) {
    try {
      process.getOutputStream().write(order.ordinal());
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void askToStop() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until the process has ended and all its events have been handed on. */
  void awaitEnd() {
    drained.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    process.onExit().join();
  }

  /** Through the handle, which leaves the pipe open until it has been read to its end. */
  void kill() {
    process.toHandle().destroyForcibly();
    awaitEnd();
  }

  private void listen(Consumer<Event> events) {
    Playback playback = new Playback(id, process.getInputStream());
    for (Event event = playback.next(); event != null; event = playback.next()) {
      events.accept(event);
      started.complete(null);
      if (event instanceof Event.FullHeap) {
        heapFreed.complete(null);
      }
    }
    started.completeExceptionally(new IllegalStateException("node " + id + " did not start"));
    drained.complete(null);
  }

  private static Process launch(List<String> command) {
    try {
      return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
