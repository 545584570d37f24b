package io.seawall.benchmarks.sliced;

import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisCluster;
import io.seawall.lab.RedisServer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The new servers of one cell, which its contenders share under keys of their own. */
final class Venue implements AutoCloseable {
  /** What the servers have done, all together. */
  record Counts(long hits, long sentBytes, long changes, long cpuMicros) {
    Counts minus(Counts earlier) {
      return new Counts(
          hits - earlier.hits,
          sentBytes - earlier.sentBytes,
          changes - earlier.changes,
          cpuMicros - earlier.cpuMicros);
    }
  }

  private final Deque<Runnable> closers = new ArrayDeque<>();
  private final List<RedisServer> servers;
  private final List<String> uris;

  Venue(Place place) {
    servers = place == Place.CLUSTER ? cluster() : List.of(server());
    uris =
        place.oneWayMillis > 0
            ? List.of(proxy(Duration.ofMillis(place.oneWayMillis)))
            : servers.stream().map(RedisServer::uri).toList();
    if (place == Place.BUSY) {
      hog();
    }
  }

  List<String> uris() {
    return uris;
  }

  Counts counts() {
    return new Counts(
        sum("stats", "keyspace_hits"),
        sum("stats", "total_net_output_bytes"),
        sum("persistence", "rdb_changes_since_last_save"),
        servers.stream().mapToLong(RedisServer::cpuMicros).sum());
  }

  /** Deletes every key, and returns how many bytes that freed. */
  long flush() {
    long before = sum("memory", "used_memory");
    servers.forEach(it -> it.call("FLUSHALL", "SYNC"));
    return before - sum("memory", "used_memory");
  }

  @Override
  public void close() {
    closers.forEach(Runnable::run);
  }

  private long sum(String section, String field) {
    return servers.stream().mapToLong(it -> Long.parseLong(it.info(section).get(field))).sum();
  }

  private RedisServer server() {
    RedisServer server = RedisServer.start();
    closers.push(server::close);
    return server;
  }

  private List<RedisServer> cluster() {
    RedisCluster cluster = RedisCluster.start();
    closers.push(cluster::close);
    // Redis's default. With the lab's one second, a busy machine could start a failover.
    cluster.servers().forEach(it -> it.call("CONFIG", "SET", "cluster-node-timeout", 15_000));
    return cluster.servers();
  }

  private String proxy(Duration oneWay) {
    FaultProxy proxy = FaultProxy.to(servers.get(0).port());
    closers.push(proxy::close);
    proxy.delay(oneWay);
    return proxy.uri();
  }

  /** Makes the driver, which is another process to every contender, want a whole core. */
  private void hog() {
    Thread hog =
        new Thread(
            () -> {
              while (!Thread.currentThread().isInterrupted()) {
                Thread.onSpinWait();
              }
            },
            "hog");
    hog.setDaemon(true);
    hog.start();
    closers.push(hog::interrupt);
  }
}
