package io.seawall.lab;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Twemproxy over three servers: one address, no pub/sub, and no script that spans shards. */
public final class ShardingProxy implements AutoCloseable {
  private static final String POOL =
      """
      lab:
        listen: %s:%d
        redis: true
        hash: murmur
        hash_tag: "{}"
        distribution: ketama
        timeout: 1000
        servers:
      %s""";

  private final Servers servers;
  private final List<RedisServer> shards;
  private final Workspace workspace;
  private final int port;

  private ShardingProxy(Servers servers, List<RedisServer> shards, Workspace workspace, int port) {
    this.servers = servers;
    this.shards = shards;
    this.workspace = workspace;
    this.port = port;
    // Named shards own the same keys in every run, whatever their ports.
    String members =
        shards.stream()
            .map(s -> "    - %s:%d:1 shard%d\n".formatted(Ports.HOST, s.port(), shards.indexOf(s)))
            .collect(joining());
    workspace.append("pool.yml", POOL.formatted(Ports.HOST, port, members));
    // Twemproxy logs nothing when it listens, so a taken port has to be found beforehand.
    Ports.requireFree(port);
    workspace.serve(
        List.of(
            Program.TWEMPROXY.path(),
            "--conf-file=pool.yml",
            "--output=output.log",
            "--pid-file=proxy.pid",
            "--stats-addr=" + Ports.HOST,
            "--stats-port=" + Ports.next()),
        () -> Ports.accepts(port));
  }

  public static ShardingProxy start() {
    Servers servers = new Servers();
    return servers.setUp(
        () -> {
          List<RedisServer> shards = servers.start(3, List.of(), null);
          return Ports.onFreePort(port -> listen(servers, shards, port));
        });
  }

  private static ShardingProxy listen(Servers servers, List<RedisServer> shards, int port) {
    Workspace workspace = Workspace.create();
    return workspace.setUp(() -> new ShardingProxy(servers, shards, workspace, port));
  }

  public int port() {
    return port;
  }

  public String uri() {
    return "redis://" + Ports.HOST + ":" + port;
  }

  public List<RedisServer> shards() {
    return shards;
  }

  @Override
  public void close() {
    workspace.close();
    servers.close();
  }
}
