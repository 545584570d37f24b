package io.seawall.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers one client of a {@link RestrictedEndpoint}, a request at a time. */
final class EndpointClient {
  private record Backend(Socket socket, Resp replies) {}

  private final Socket client;
  private final Set<Restriction> restrictions;
  private final Shards shards;
  private final ScriptRules scripts;
  private final Map<RedisServer, Backend> backends = new HashMap<>();

  EndpointClient(Socket client, Set<Restriction> restrictions, Shards shards, ScriptRules scripts) {
    this.client = client;
    this.restrictions = restrictions;
    this.shards = shards;
    this.scripts = scripts;
  }

  /** Returns when the connection ends. */
  void serve() {
    try (client) {
      client.setTcpNoDelay(true);
      Resp requests = new Resp(client.getInputStream());
      while (true) {
        List<?> words = (List<?>) Objects.requireNonNull(requests.next().value);
        List<byte[]> request = words.stream().map(byte[].class::cast).toList();
        String command = Resp.text(request.get(0)).toUpperCase(Locale.ROOT);
        if (command.equals("SUBSCRIBE") && !restrictions.contains(Restriction.NO_SUBSCRIBE)) {
          subscribe(request, requests);
        }
        client.getOutputStream().write(answer(command, request));
      }
    } catch (IOException ended) {
      backends.values().forEach(backend -> FaultProxy.closeSocket(backend.socket));
    }
  }

  private byte[] answer(String command, List<byte[]> request) {
    try {
      return switch (command) {
        case "PING" -> "+PONG\r\n".getBytes(UTF_8);
        case "EVAL", "EVALSHA" -> runScript(command, request);
        case "MGET" -> read(request.subList(1, request.size()));
        case "CLUSTER" -> clusterNodes();
        case "SENTINEL" -> sentinel(Resp.text(request.get(1)));
        default -> unsupported(command);
      };
    } catch (IOException e) {
      return error("ERR the shard is down");
    }
  }

  private byte[] runScript(String command, List<byte[]> request) throws IOException {
    String refusal = scripts.refusalOf(request);
    if (refusal != null) {
      return error(refusal);
    }
    Object[] forwarded = request.toArray(new Object[0]);
    forwarded[1] = scripts.forShard(Resp.text(request.get(1)), command.equals("EVALSHA"));
    return scripts.forClient(call(shards.primaryOf(request.get(3)), forwarded));
  }

  private byte[] read(List<byte[]> keys) throws IOException {
    boolean fromReplicas = restrictions.contains(Restriction.READS_FROM_REPLICAS);
    List<@Nullable Object> values = new ArrayList<>();
    for (byte[] key : keys) {
      Resp.Message reply =
          call(fromReplicas ? shards.replicaOf(key) : shards.primaryOf(key), "MGET", key);
      if (reply.isError()) {
        return reply.bytes;
      }
      values.add(reply.value instanceof List<?> list ? list.get(0) : null);
    }
    return Resp.reply(values);
  }

  private byte[] clusterNodes() {
    return restrictions.contains(Restriction.POSES_AS_CLUSTER)
        ? Resp.reply(
            "%s %s:%d@0 myself,master - 0 0 1 connected 0-16383\n"
                .formatted("0".repeat(40), Ports.HOST, client.getLocalPort()))
        : unsupported("CLUSTER");
  }

  private byte[] sentinel(String subcommand) {
    return restrictions.contains(Restriction.POSES_AS_SENTINEL)
            && subcommand.equalsIgnoreCase("get-master-addr-by-name")
        ? Resp.reply(List.of(Ports.HOST, Integer.toString(client.getLocalPort())))
        : unsupported("SENTINEL " + subcommand);
  }

  /** Joins the client to the channel's shard until either hangs up. */
  private void subscribe(List<byte[]> request, Resp requests) throws IOException {
    Backend backend = backend(shards.primaryOf(request.get(1)));
    Runnable deliver =
        () -> {
          try {
            while (true) {
              client.getOutputStream().write(backend.replies.next().bytes);
            }
          } catch (IOException ended) {
            FaultProxy.closeSocket(client);
          }
        };
    FaultProxy.daemon(deliver).start();
    backend.socket.getOutputStream().write(Resp.request(request.toArray()));
    while (true) {
      backend.socket.getOutputStream().write(requests.next().bytes);
    }
  }

  private Resp.Message call(RedisServer server, Object... request) throws IOException {
    try {
      Backend backend = backend(server);
      backend.socket.getOutputStream().write(Resp.request(request));
      return backend.replies.next();
    } catch (IOException e) {
      Backend broken = backends.remove(server);
      if (broken != null) {
        broken.socket.close();
      }
      throw e;
    }
  }

  private Backend backend(RedisServer server) throws IOException {
    Backend backend = backends.get(server);
    if (backend == null) {
      Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
      backend = new Backend(socket, new Resp(socket.getInputStream()));
      backends.put(server, backend);
      socket.setTcpNoDelay(true);
      socket.getOutputStream().write(Resp.request("AUTH", "endpoint", "unchecked"));
      backend.replies.next();
    }
    return backend;
  }

  private static byte[] unsupported(String command) {
    return error("ERR command '" + command + "' is not allowed");
  }

  private static byte[] error(String message) {
    return ("-" + message + "\r\n").getBytes(UTF_8);
  }
}
