package io.seawall.lab;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A primary, two replicas and three sentinels, which give a silent primary up after a second. Needs
 * Redis 7.
 *
 * <p>Sentinels and replicas sign in as users of their own. Taking such a user's rights away on one
 * server parts it from them, while its clients notice nothing.
 */
public final class SentinelGroup implements AutoCloseable {
  /** The name under which the sentinels know the primary. */
  public static final String NAME = "lab";

  private static final String DATA_CONFIG =
      "--user sentinel on nopass ~* &* +@all --user replica on nopass ~* &* +@all"
          + " --masteruser replica --masterauth unchecked --repl-diskless-sync-delay 0";

  /**
   * During a failover a sentinel asks replicas for INFO once a second, whatever these say. That
   * second must fit within three info periods and five ping periods, or it finds no replica fit to
   * promote, and within four publish periods, or the other sentinels undo its promotion.
   */
  private static final String FAST_TIMERS =
      "SENTINEL DEBUG info-period 500 ping-period 300 ask-period 100 publish-period 500"
          + " tilt-period 500";

  private static final String MONITOR_SETTINGS =
      "SENTINEL SET "
          + NAME
          + " auth-user sentinel auth-pass unchecked"
          + " down-after-milliseconds 1000 failover-timeout 3000 parallel-syncs 2";

  private final Servers servers;
  private final List<RedisServer> data;
  private final List<RedisServer> sentinels;
  private @Nullable RedisServer isolated;

  private SentinelGroup(Servers servers) {
    this.servers = servers;
    data = servers.start(3, List.of(DATA_CONFIG.split(" ")), null);
    sentinels = servers.start(3, List.of("--sentinel"), null);
    int port = data.get(0).port();
    data.subList(1, 3).forEach(replica -> replica.call("REPLICAOF", Ports.HOST, port));
    for (RedisServer sentinel : sentinels) {
      sentinel.call((Object[]) FAST_TIMERS.split(" "));
      sentinel.call("SENTINEL", "MONITOR", NAME, Ports.HOST, port, 2);
      sentinel.call((Object[]) MONITOR_SETTINGS.split(" "));
      // The connections made so far have not signed in as the sentinels' user.
      sentinel.call("SENTINEL", "RESET", NAME);
    }
    Wait.until("the sentinels know every server", this::isDiscovered);
    awaitSettled();
  }

  public static SentinelGroup start() {
    Servers servers = new Servers();
    return servers.setUp(() -> new SentinelGroup(servers));
  }

  /** The group's address in Lettuce's form. */
  public String uri() {
    return sentinels.stream()
        .map(sentinel -> Ports.HOST + ":" + sentinel.port())
        .collect(joining(",", "redis-sentinel://", "#" + NAME));
  }

  /** The server that the sentinels name as the primary now. */
  public RedisServer primary() {
    return primaryNamedBy(Servers.running(sentinels).get(0));
  }

  /** The running servers that follow the primary, or are about to. */
  public List<RedisServer> replicas() {
    RedisServer primary = primary();
    return Servers.running(data).stream()
        .filter(server -> !server.equals(primary) && !server.equals(isolated))
        .toList();
  }

  public List<RedisServer> sentinels() {
    return sentinels;
  }

  /** Orders a failover and returns the new primary, once the old one follows it. */
  public RedisServer failover() {
    RedisServer old = primary();
    // A sentinel can accept the order and then give up, when its word of the replicas has gone
    // stale.
    Wait.until(
        "an ordered failover promotes a replica",
        () -> {
          boolean promoted = !primary().equals(old);
          if (!promoted) {
            orderFailover();
          }
          return promoted;
        });
    RedisServer successor = awaitSuccessorOf(old);
    allow(old, "replica", "+@all");
    return successor;
  }

  /** Kills the primary and returns the one that the sentinels elect. */
  public RedisServer killPrimary() {
    RedisServer old = primary();
    old.kill();
    return awaitSuccessorOf(old);
  }

  /**
   * Lets the replicas catch up and then parts them from the primary, so that the next failover
   * loses every later write. Fail over within 10 s: sentinels promote no replica that has been out
   * of touch for longer.
   */
  public void holdReplication() {
    RedisServer primary = primary();
    primary.awaitCopiedBy(replicas());
    allow(primary, "replica", "-@all");
    primary.call("CLIENT", "KILL", "TYPE", "replica");
  }

  /**
   * Parts the primary from sentinels and replicas, and returns the one elected in its place. The
   * old one keeps its clients and takes their writes until {@link #heal}.
   */
  public RedisServer splitBrain() {
    RedisServer old = primary();
    holdReplication();
    allow(old, "sentinel", "-@all");
    isolated = old;
    return awaitSuccessorOf(old);
  }

  /** Ends every partition, restarts killed data servers, and waits until all follow the primary. */
  public void heal() {
    isolated = null;
    for (RedisServer server : data) {
      if (!server.isRunning()) {
        server.restart();
      }
      allow(server, "replica", "+@all");
      allow(server, "sentinel", "+@all");
    }
    awaitSettled();
  }

  @Override
  public void close() {
    servers.close();
  }

  private static void allow(RedisServer server, String user, String commands) {
    server.call("ACL", "SETUSER", user, commands);
  }

  /** A sentinel refuses while it is ending one failover, or has no fresh word of a replica. */
  private void orderFailover() {
    try {
      Servers.running(sentinels).get(0).call("SENTINEL", "FAILOVER", NAME);
    } catch (LabException e) {
      if (!e.toString().contains("INPROG") && !e.toString().contains("NOGOODSLAVE")) {
        throw e;
      }
    }
  }

  private RedisServer awaitSuccessorOf(RedisServer old) {
    Wait.until("a replica is promoted", () -> !primary().equals(old));
    awaitSettled();
    return primary();
  }

  private void awaitSettled() {
    Wait.until(
        "sentinels and replicas agree on the primary",
        () -> {
          RedisServer primary = primary();
          return Servers.running(sentinels).stream()
                  .allMatch(sentinel -> primaryNamedBy(sentinel).equals(primary))
              && replicas().stream().allMatch(replica -> follows(replica, primary));
        });
  }

  /** A sentinel that reconfigures a server disconnects its clients, and so whoever is asking. */
  private static boolean follows(RedisServer replica, RedisServer primary) {
    try {
      return replica.follows(primary);
    } catch (LabException disconnected) {
      return false;
    }
  }

  private boolean isDiscovered() {
    return sentinels.stream()
        .map(sentinel -> sentinel.info("sentinel").getOrDefault("master0", ""))
        .allMatch(status -> status.endsWith("slaves=2,sentinels=3"));
  }

  private RedisServer primaryNamedBy(RedisServer sentinel) {
    String address = Resp.text(sentinel.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", NAME));
    return servers.onPort(Long.parseLong(address.substring(address.indexOf('\n') + 1)));
  }
}
