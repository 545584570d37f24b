package io.seawall.lab;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;

/** A real {@code redis-server} process on a loopback port, with a temporary directory. */
public final class RedisServer implements AutoCloseable {
  private static final int CALL_TIMEOUT_MILLIS = 10_000;
  private static final String SNAPSHOT = "dump.rdb";

  private final Workspace workspace = Workspace.create();
  private final int port;
  private final List<String> config;
  private final @Nullable PrivateCa ca;
  private volatile boolean frozen;

  private RedisServer(int port, List<String> config, @Nullable PrivateCa ca) {
    this.port = port;
    this.config = config;
    this.ca = ca;
  }

  /**
   * Starts a server that saves nothing by itself.
   *
   * @param extraConfigArgs as on the command line, such as {@code "--maxmemory", "8mb"}
   */
  public static RedisServer start(String... extraConfigArgs) {
    return start(List.of(extraConfigArgs), null);
  }

  /** Starts a server that speaks only TLS, with the authority's server certificate. */
  public static RedisServer startTls(PrivateCa ca, String... extraConfigArgs) {
    return start(List.of(extraConfigArgs), ca);
  }

  static RedisServer start(List<String> config, @Nullable PrivateCa ca) {
    return Ports.onFreePort(
        port -> {
          RedisServer server = new RedisServer(port, config, ca);
          return server.workspace.setUp(
              () -> {
                server.launch();
                return server;
              });
        });
  }

  private void launch() {
    List<String> command = new ArrayList<>(List.of(Program.REDIS.path()));
    boolean sentinel = config.contains("--sentinel");
    if (sentinel) {
      // A sentinel insists on a file, in which it keeps what it learns.
      workspace.append("sentinel.conf", "");
      command.add("sentinel.conf");
    }
    command.addAll(List.of("--bind", Ports.HOST, "--save", ""));
    command.addAll(ca == null ? List.of("--port", Integer.toString(port)) : ca.redisConfig(port));
    command.addAll(config);
    frozen = false;
    // The log tells, and a PING would not: a stranger that holds the port would answer it.
    String ready = sentinel ? "Sentinel ID is" : "Ready to accept connections";
    workspace.serve(command, () -> workspace.output().contains(ready));
  }

  public int port() {
    return port;
  }

  /** The server's address, without any password. */
  public String uri() {
    return (ca == null ? "redis://" : "rediss://") + Ports.HOST + ":" + port;
  }

  public long pid() {
    return workspace.pid();
  }

  /** Whether the server is neither killed nor frozen. */
  public boolean isRunning() {
    return workspace.isRunning() && !frozen;
  }

  /**
   * Sends one command on a connection of its own, signing in if {@code --requirepass} was given.
   *
   * @param args strings, byte arrays and numbers
   * @return a {@code Long}, a {@code byte[]}, a {@code List} of such replies, or null
   * @throws LabException on an error reply, or when the server does not answer
   */
  public @Nullable Object call(Object... args) {
    SocketFactory sockets =
        ca == null ? SocketFactory.getDefault() : ca.sslContext().getSocketFactory();
    try (Socket socket = sockets.createSocket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout(CALL_TIMEOUT_MILLIS);
      socket.setTcpNoDelay(true);
      String password = password();
      if (password != null) {
        exchange(socket, "AUTH", password);
      }
      return exchange(socket, args);
    } catch (IOException e) {
      throw new LabException("no answer from " + uri(), e);
    }
  }

  @Nullable String password() {
    int option = config.indexOf("--requirepass");
    return option < 0 ? null : config.get(option + 1);
  }

  /** Whether this server is a replica of the other, and has finished copying its data. */
  boolean follows(RedisServer primary) {
    Map<String, String> replication = info("replication");
    return Integer.toString(primary.port).equals(replication.get("master_port"))
        && "up".equals(replication.get("master_link_status"));
  }

  /** Waits until the replicas have everything that this server has been sent so far. */
  void awaitCopiedBy(List<RedisServer> replicas) {
    long offset = replicationOffset();
    Wait.until(
        "the replicas have caught up",
        () -> replicas.stream().allMatch(r -> r.follows(this) && r.replicationOffset() >= offset));
  }

  private long replicationOffset() {
    return Long.parseLong(info("replication").get("master_repl_offset"));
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
    frozen = true;
    workspace.signal("STOP");
  }

  /** Sends SIGCONT: the server works through what it was sent meanwhile. */
  public void thaw() {
    workspace.signal("CONT");
    frozen = false;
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
