package io.seawall.lab;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Three primaries with a replica each, which give a silent server up after a second. The other
 * shards keep serving while one is down. Needs Redis 7.
 */
public final class RedisCluster implements AutoCloseable {
  private static final int SHARDS = 3;
  private static final int SLOTS = 16_384;
  private static final String CONFIG =
      "--cluster-enabled yes --cluster-node-timeout 1000 --cluster-require-full-coverage no"
          + " --cluster-replica-validity-factor 0 --cluster-allow-replica-migration no"
          + " --repl-diskless-sync-delay 0 --repl-ping-replica-period 1";

  private record Range(long first, long last, RedisServer owner) {}

  private final Servers servers;
  private final List<RedisServer> all;

  private RedisCluster(Servers servers, List<String> config, @Nullable PrivateCa ca) {
    this.servers = servers;
    all = servers.start(2 * SHARDS, config, ca);
    for (int i = 0; i < SHARDS; i++) {
      all.get(i).call("CLUSTER", "SET-CONFIG-EPOCH", i + 1);
      all.get(i).call("CLUSTER", "ADDSLOTSRANGE", i * SLOTS / SHARDS, (i + 1) * SLOTS / SHARDS - 1);
    }
    for (int i = 0; i < all.size(); i++) {
      for (RedisServer other : all.subList(0, i)) {
        all.get(i).call("CLUSTER", "MEET", Ports.HOST, other.port());
      }
    }
    for (int i = 0; i < SHARDS; i++) {
      RedisServer replica = all.get(SHARDS + i);
      String primary = id(all.get(i));
      Wait.until("the servers have met", () -> nodesSeenBy(replica).contains(primary));
      replica.call("CLUSTER", "REPLICATE", primary);
    }
    awaitSettled();
  }

  /**
   * Starts a cluster and waits until every server agrees on its layout.
   *
   * @param extraConfigArgs for every server; {@code --requirepass} needs {@code --masterauth} too
   */
  public static RedisCluster start(String... extraConfigArgs) {
    return create(null, extraConfigArgs);
  }

  /** Starts a cluster that speaks only TLS, with the authority's server certificate. */
  public static RedisCluster startTls(PrivateCa ca, String... extraConfigArgs) {
    return create(ca, extraConfigArgs);
  }

  private static RedisCluster create(@Nullable PrivateCa ca, String[] extraConfigArgs) {
    List<String> config =
        Stream.concat(Stream.of(CONFIG.split(" ")), Stream.of(extraConfigArgs)).toList();
    Servers servers = new Servers();
    return servers.setUp(() -> new RedisCluster(servers, config, ca));
  }

  /** The addresses of all six servers. */
  public List<String> seedUris() {
    return all.stream().map(RedisServer::uri).toList();
  }

  /** All six servers, running or not. */
  public List<RedisServer> servers() {
    return all;
  }

  /** The servers that own slots now, in the order of their first slot. */
  public List<RedisServer> primaries() {
    return layoutSeenBy(anyServer()).stream().map(Range::owner).distinct().toList();
  }

  /** The running replicas of a primary. */
  public List<RedisServer> replicasOf(RedisServer primary) {
    return Servers.running(all).stream().filter(server -> server.follows(primary)).toList();
  }

  public int slotOf(byte[] key) {
    return Integer.parseInt(Resp.text(anyServer().call("CLUSTER", "KEYSLOT", key)));
  }

  public RedisServer ownerOf(byte[] key) {
    return ownerOf(slotOf(key));
  }

  private RedisServer ownerOf(int slot) {
    return layoutSeenBy(anyServer()).stream()
        .filter(range -> range.first() <= slot && slot <= range.last())
        .findFirst()
        .orElseThrow(() -> new LabException("no server owns slot " + slot))
        .owner();
  }

  /** Kills a primary and returns its replica, once every server knows of the promotion. */
  public RedisServer killPrimary(RedisServer primary) {
    List<RedisServer> replicas = replicasOf(primary);
    if (replicas.isEmpty()) {
      throw new LabException(primary.uri() + " has no replica to promote; rejoin one first");
    }
    primary.kill();
    awaitSettled();
    return replicas.get(0);
  }

  /** Restarts a killed server, empty, and waits until it has its place in the cluster again. */
  public void rejoin(RedisServer killed) {
    killed.restart();
    awaitSettled();
  }

  /** Moves a slot and its keys to another primary. The former owner then answers MOVED. */
  public void moveSlot(int slot, RedisServer target) {
    beginMove(slot, target);
    finishMove(slot, target);
  }

  /** Moves a slot's keys but not the slot, so its owner answers ASK until {@link #finishMove}. */
  public void beginMove(int slot, RedisServer target) {
    RedisServer source = ownerOf(slot);
    target.call("CLUSTER", "SETSLOT", slot, "IMPORTING", id(source));
    source.call("CLUSTER", "SETSLOT", slot, "MIGRATING", id(target));
    // A migrating slot takes no new keys, so one pass moves them all.
    for (Object key : list(source.call("CLUSTER", "GETKEYSINSLOT", slot, Integer.MAX_VALUE))) {
      List<Object> migrate =
          new ArrayList<>(List.of("MIGRATE", Ports.HOST, target.port(), key, 0, 5000));
      String password = target.password();
      if (password != null) {
        migrate.addAll(List.of("AUTH", password));
      }
      source.call(migrate.toArray());
    }
  }

  /** Hands over the slot whose move was begun, and waits until every server knows. */
  public void finishMove(int slot, RedisServer target) {
    RedisServer source = ownerOf(slot);
    target.call("CLUSTER", "SETSLOT", slot, "NODE", id(target));
    source.call("CLUSTER", "SETSLOT", slot, "NODE", id(target));
    awaitSettled();
  }

  @Override
  public void close() {
    servers.close();
  }

  private void awaitSettled() {
    Wait.until(
        "the cluster's servers agree on its layout",
        () -> {
          List<Range> layout = layoutSeenBy(anyServer());
          List<RedisServer> owners = layout.stream().map(Range::owner).distinct().toList();
          return owners.size() == SHARDS
              && owners.stream().allMatch(RedisServer::isRunning)
              && Servers.running(all).stream()
                  .allMatch(s -> layoutSeenBy(s).equals(layout) && isInPlace(s, owners));
        });
  }

  /** A replica is in place once the primaries, who vote on its promotion, know it as one. */
  private static boolean isInPlace(RedisServer server, List<RedisServer> owners) {
    if (!Resp.text(server.call("CLUSTER", "INFO")).contains("cluster_state:ok")) {
      return false;
    }
    if (owners.contains(server)) {
      return true;
    }
    String id = id(server);
    return owners.stream().anyMatch(server::follows)
        && owners.stream()
            .allMatch(
                owner ->
                    nodesSeenBy(owner)
                        .lines()
                        .anyMatch(line -> line.startsWith(id) && line.contains(" slave ")));
  }

  private List<Range> layoutSeenBy(RedisServer server) {
    return list(server.call("CLUSTER", "SLOTS")).stream()
        .map(RedisCluster::list)
        .map(
            row ->
                new Range(
                    (Long) row.get(0),
                    (Long) row.get(1),
                    servers.onPort((Long) list(row.get(2)).get(1))))
        .sorted(Comparator.comparingLong(Range::first))
        .toList();
  }

  private RedisServer anyServer() {
    return Servers.running(all).get(0);
  }

  private static String nodesSeenBy(RedisServer server) {
    return Resp.text(server.call("CLUSTER", "NODES"));
  }

  private static String id(RedisServer server) {
    return Resp.text(server.call("CLUSTER", "MYID"));
  }

  private static List<?> list(@Nullable Object reply) {
    return (List<?>) Objects.requireNonNull(reply);
  }
}
