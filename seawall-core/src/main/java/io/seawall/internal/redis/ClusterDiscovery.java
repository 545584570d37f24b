package io.seawall.internal.redis;

import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.models.partitions.ClusterPartitionParser;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import io.lettuce.core.protocol.CommandType;
import io.seawall.internal.concurrent.Futures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/**
 * Finds the primaries with {@code CLUSTER NODES}. An endpoint that reports no cluster takes all
 * keys.
 */
final class ClusterDiscovery implements Topology {
  private static final int MEMBERS_QUERIED = 3;

  /** A cluster member as one server sees it. Of two claims on a slot, the later epoch wins. */
  private record Member(Address address, String ipAndPort, RedisClusterNode node) {}

  private record View(Address server, List<Member> members, boolean direct) {}

  private final List<Address> seeds;
  private final TopologyConnections connections;
  private volatile List<Address> members = List.of();

  ClusterDiscovery(List<Address> seeds, TopologyConnections connections) {
    this.seeds = seeds;
    this.connections = connections;
  }

  @Override
  public CompletableFuture<SlotMap> discover() {
    return connections.queryAll(serversToQuery(), this::viewOf).thenApply(this::merge);
  }

  /** The seeds are always among them, in case every member has been replaced. */
  private Set<Address> serversToQuery() {
    List<Address> shuffled = new ArrayList<>(members);
    Collections.shuffle(shuffled);
    Set<Address> asked = new LinkedHashSet<>(seeds);
    asked.addAll(shuffled.subList(0, Math.min(MEMBERS_QUERIED, shuffled.size())));
    return asked;
  }

  private CompletableFuture<View> viewOf(Address server) {
    return connections
        .query(server, CommandType.CLUSTER, "NODES")
        .thenApply(reply -> new View(server, parse(server, reply.text(0)), true))
        .exceptionallyCompose(failure -> withoutCluster(server, Futures.unwrap(failure)));
  }

  /** Redis refuses the command in its own words, a proxy in others, and twemproxy hangs up. */
  private CompletableFuture<View> withoutCluster(Address server, Throwable failure) {
    RedisFailure error = RedisFailure.of(failure);
    boolean replied = failure instanceof RedisCommandExecutionException;
    // An ACL for a standalone server has no reason to allow CLUSTER.
    if (replied && (error.code().equals("NOPERM") || error.mentions("cluster support disabled"))) {
      return CompletableFuture.completedFuture(new View(server, List.of(), true));
    }
    boolean mayBeProxy =
        replied
            ? !error.isServerUnusable() && !error.refusesCredentials()
            : members.isEmpty()
                && !(failure instanceof TimeoutException
                    || failure instanceof RedisConnectionException);
    return mayBeProxy
        ? connections
            .query(server, CommandType.PING)
            .thenApply(pong -> new View(server, List.of(), false))
        : CompletableFuture.failedFuture(error);
  }

  /** A line begins "id ip:port@bus-port,host-name". Lettuce prefers the name, if there is one. */
  private static List<Member> parse(Address server, String nodes) {
    List<Member> parsed = new ArrayList<>();
    for (String line : nodes.lines().filter(line -> !line.isBlank()).toList()) {
      for (RedisClusterNode node : ClusterPartitionParser.parse(line)) {
        // A server that has no peer yet does not know its own address.
        Address address = node.getUri() == null ? server : Address.of(node.getUri());
        parsed.add(new Member(address, line.split("[ @,]", -1)[1], node));
      }
    }
    return parsed;
  }

  private SlotMap merge(List<View> views) {
    List<Member> seen =
        views.stream()
            .flatMap(view -> view.members().stream())
            .sorted(Comparator.comparingLong(member -> member.node().getConfigEpoch()))
            .toList();
    members = seen.stream().map(Member::address).distinct().toList();
    if (seen.isEmpty()) {
      connections.keepOnly(List.of());
      // Choosing among proxies at random spreads the nodes over them.
      View chosen =
          views.get(views.get(0).direct() ? 0 : ThreadLocalRandom.current().nextInt(views.size()));
      return SlotMap.of(chosen.server(), false, chosen.direct());
    }
    connections.keepOnly(Stream.concat(seeds.stream(), members.stream()).toList());
    Address[] owners = new Address[SlotHash.SLOT_COUNT];
    Arrays.fill(owners, Address.UNASSIGNED);
    Map<String, Address> aliases = new HashMap<>();
    for (Member member : seen) {
      member.node().forEachSlot(slot -> owners[slot] = member.address());
      aliases.put(member.ipAndPort(), member.address());
    }
    // Serverless services and some proxies pose as a cluster of one primary.
    boolean direct = Arrays.stream(owners).anyMatch(owner -> !owner.equals(owners[0]));
    return new SlotMap(List.of(owners), true, direct, aliases);
  }
}
