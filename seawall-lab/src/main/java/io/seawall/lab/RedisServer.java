package io.seawall.lab;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A real {@code redis-server} process on a loopback port, with a temporary directory. */
public final class RedisServer implements AutoCloseable {
  private static final int PORT_ATTEMPTS = 20;
  private static final int CALL_TIMEOUT_MILLIS = 10_000;
  private static final String SNAPSHOT = "dump.rdb";

  private final Workspace workspace = Workspace.create();
  private final int port = Ports.next();
  private final List<String> config;

  private RedisServer(List<String> config) {
    this.config = config;
  }

  /**
   * Starts a server that saves nothing by itself.
   *
   * @param extraConfigArgs as on the command line, such as {@code "--maxmemory", "8mb"}
   */
  public static RedisServer start(String... extraConfigArgs) {
    for (int attempt = 1; ; attempt++) {
      RedisServer server = new RedisServer(List.of(extraConfigArgs));
      try {
        server.launch();
        return server;
      } catch (LabException e) {
        server.close();
        if (attempt == PORT_ATTEMPTS || !e.toString().contains("Address already in use")) {
          throw e;
        }
      }
    }
  }

  /** The log, not a PING, tells that it is ready: a stranger on the port would answer a PING. */
  private void launch() {
    List<String> command = new ArrayList<>(List.of(Program.REDIS.path()));
    command.addAll(List.of("--bind", Ports.HOST, "--port", Integer.toString(port), "--save", ""));
    command.addAll(config);
    Process process = workspace.start(command);
    Wait.until(
        "redis-server is ready",
        () -> !process.isAlive() || workspace.output().contains("Ready to accept connections"));
    if (!process.isAlive()) {
      throw new LabException(
          "redis-server did not start: " + workspace.output().strip().replaceAll("\\s+", " "));
    }
  }

  public int port() {
    return port;
  }

  /** The server's address, without any password. */
  public String uri() {
    return "redis://" + Ports.HOST + ":" + port;
  }

  public long pid() {
    return workspace.pid();
  }

  public boolean isRunning() {
    return workspace.isRunning();
  }

  /**
   * Sends one command on a connection of its own, signing in if {@code --requirepass} was given.
   *
   * @param args strings, byte arrays and numbers
   * @return a {@code Long}, a {@code byte[]}, a {@code List} of such replies, or null
   * @throws LabException on an error reply, or when the server does not answer
   */
  public @Nullable Object call(Object... args) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout(CALL_TIMEOUT_MILLIS);
      int password = config.indexOf("--requirepass") + 1;
      if (password > 0) {
        exchange(socket, "AUTH", config.get(password));
      }
      return exchange(socket, args);
    } catch (IOException e) {
      throw new LabException("no answer from " + uri(), e);
    }
  }

  private static @Nullable Object exchange(Socket socket, Object... args) throws IOException {
    socket.getOutputStream().write(Resp.request(args));
    Resp.Message reply = new Resp(socket.getInputStream()).next();
    if (reply.isError()) {
      throw new LabException(Resp.text(reply.value));
    }
    return reply.value;
  }

  /** Like {@link #call}, with the reply as text: a list has one item a line, and nil is null. */
  public @Nullable String text(Object... args) {
    Object reply = call(args);
    return reply == null ? null : Resp.text(reply);
  }

  /** The fields of one section of {@code INFO}. */
  public Map<String, String> info(String section) {
    Map<String, String> fields = new TreeMap<>();
    Resp.text(call("INFO", section))
        .lines()
        .map(line -> line.split(":", 2))
        .filter(parts -> parts.length == 2)
        .forEach(parts -> fields.put(parts[0], parts[1]));
    return fields;
  }

  /** Calls so far by lower-case name, such as "get" or "client|list". Those of scripts count. */
  public Map<String, Long> commandCounts() {
    Map<String, Long> counts = new TreeMap<>();
    info("commandstats")
        .forEach(
            (name, stats) ->
                counts.put(
                    name.substring("cmdstat_".length()),
                    Long.valueOf(stats.substring("calls=".length(), stats.indexOf(',')))));
    return counts;
  }

  /** The processor time, user and system, that the server has used. */
  public long cpuMicros() {
    Map<String, String> cpu = info("cpu");
    double seconds =
        Double.parseDouble(cpu.get("used_cpu_user")) + Double.parseDouble(cpu.get("used_cpu_sys"));
    return Math.round(seconds * 1e6);
  }

  /** Sends SIGKILL and waits until the process is gone. */
  public void kill() {
    workspace.kill();
  }

  /** Sends SIGSTOP: connections stay open and new ones are accepted, but nothing is answered. */
  public void freeze() {
    workspace.signal("STOP");
  }

  /** Sends SIGCONT: the server works through what it was sent meanwhile. */
  public void thaw() {
    workspace.signal("CONT");
  }

  /** Kills the server if it runs and starts it on the same port, discarding any snapshot. */
  public void restart() {
    kill();
    workspace.delete(SNAPSHOT);
    launch();
  }

  /** Saves the present data for {@link #restartFromSnapshot}. */
  public void snapshot() {
    call("SAVE");
  }

  /** Kills the server if it runs and starts it on the same port with the last snapshot's data. */
  public void restartFromSnapshot() {
    launch();
  }

  @Override
  public void close() {
    workspace.close();
  }
}
