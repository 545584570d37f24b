package io.seawall.lab;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A temporary directory and the one process that runs in it. Neither outlives the JVM. */
final class Workspace implements AutoCloseable {
  /**
   * A JVM that is killed outright runs no hook, but its pipes close. This shell waits for that, and
   * is itself killed on every other path.
   */
  private static final String WATCHDOG =
      "trap '' INT TERM HUP; read -r _; kill -9 \"$0\"; rm -rf \"$1\"";

  private static final Set<Workspace> OPEN = ConcurrentHashMap.newKeySet();
  private static boolean exiting;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(Workspace::closeAll, "lab-cleanup"));
  }

  private final Path directory;
  private @Nullable Process process;
  private @Nullable Process watchdog;

  private Workspace(Path directory) {
    this.directory = directory;
  }

  static synchronized Workspace create() {
    if (exiting) {
      throw new LabException("the JVM is exiting");
    }
    try {
      Workspace workspace = new Workspace(Files.createTempDirectory("seawall-lab-"));
      OPEN.add(workspace);
      return workspace;
    } catch (IOException e) {
      throw new LabException("cannot create a temporary directory", e);
    }
  }

  private static synchronized void closeAll() {
    exiting = true;
    OPEN.forEach(Workspace::close);
  }

  Path file(String name) {
    return directory.resolve(name);
  }

  void append(String name, String content) {
    try {
      Files.writeString(file(name), content, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new LabException("cannot write " + file(name), e);
    }
  }

  void delete(String name) {
    deleteTree(file(name));
  }

  /** Starts a server and waits until it is ready. */
  void serve(List<String> command, BooleanSupplier ready) {
    Process server = start(command);
    Wait.until(command.get(0) + " is ready", () -> !server.isAlive() || ready.getAsBoolean());
    if (!server.isAlive()) {
      throw failure(command);
    }
  }

  /** Runs a program to its end. */
  void run(List<String> command) {
    if (start(command).onExit().join().exitValue() != 0) {
      throw failure(command);
    }
    kill();
  }

  /** Runs the steps that fill a new workspace, and removes it if they fail. */
  <T> T setUp(Supplier<T> steps) {
    try {
      return steps.get();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private LabException failure(List<String> command) {
    kill();
    return new LabException(
        command.get(0) + " failed: " + output().strip().replaceAll("\\s+", " "));
  }

  /** Starts a process in place of the one before it. */
  private synchronized Process start(List<String> command) {
    if (!OPEN.contains(this)) {
      throw new LabException("cannot start " + command.get(0) + " after close()");
    }
    kill();
    try {
      Process started =
          new ProcessBuilder(command)
              .directory(directory.toFile())
              .redirectErrorStream(true)
              .redirectOutput(file("output.log").toFile())
              .start();
      process = started;
      String pid = Long.toString(started.pid());
      watchdog = new ProcessBuilder("sh", "-c", WATCHDOG, pid, directory.toString()).start();
      return started;
    } catch (IOException e) {
      throw new LabException("cannot start " + command.get(0), e);
    }
  }

  /** What the latest process has printed. */
  String output() {
    try {
      return Files.readString(file("output.log"), ISO_8859_1);
    } catch (IOException e) {
      throw new LabException("cannot read a server's output", e);
    }
  }

  synchronized boolean isRunning() {
    return process != null && process.isAlive();
  }

  synchronized long pid() {
    if (process == null) {
      throw new LabException("the server is not running");
    }
    return process.pid();
  }

  synchronized void signal(String name) {
    try {
      String pid = Long.toString(pid());
      new ProcessBuilder("sh", "-c", "kill -s $0 $1", name, pid).start().onExit().join();
    } catch (IOException e) {
      throw new LabException("cannot send SIG" + name, e);
    }
  }

  synchronized void kill() {
    end(watchdog);
    end(process);
    watchdog = null;
    process = null;
  }

  @Override
  public synchronized void close() {
    kill();
    deleteTree(directory);
    OPEN.remove(this);
  }

  private static void end(@Nullable Process running) {
    if (running != null) {
      List<ProcessHandle> forks = running.descendants().toList();
      running.destroyForcibly().onExit().join();
      forks.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private static void deleteTree(Path root) {
    if (!Files.exists(root)) {
      return;
    }
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    } catch (IOException e) {
      throw new LabException("cannot delete " + root, e);
    }
  }
}
