package io.seawall.internal.redis;

import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.cluster.SlotHash;
import io.lettuce.core.cluster.models.partitions.ClusterPartitionParser;
import io.lettuce.core.cluster.models.partitions.RedisClusterNode;
import io.lettuce.core.protocol.CommandType;
import io.seawall.internal.concurrent.Futures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * Finds the primaries with {@code CLUSTER NODES}. A server that reports no cluster is standalone.
 */
final class ClusterDiscovery implements Topology {
  private static final int MEMBERS_QUERIED = 3;

  /** A cluster member as one server sees it. Of two claims on a slot, the later epoch wins. */
  private record Member(Address address, RedisClusterNode node) {}

  private record View(Address server, List<Member> members) {}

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
        .thenApply(reply -> new View(server, parse(server, reply.text(0))))
        .exceptionally(
            failure -> {
              RedisFailure error = RedisFailure.of(failure);
              // An ACL for a standalone server has no reason to allow CLUSTER.
              if (Futures.unwrap(failure) instanceof RedisCommandExecutionException
                  && (error.code().equals("ERR") || error.code().equals("NOPERM"))) {
                return new View(server, List.of());
              }
              throw error;
            });
  }

  private static List<Member> parse(Address server, String nodes) {
    List<Member> parsed = new ArrayList<>();
    for (RedisClusterNode node : ClusterPartitionParser.parse(nodes)) {
      // A server that has no peer yet does not know its own address.
      Address address = node.getUri() == null ? server : Address.of(node.getUri());
      parsed.add(new Member(address, node));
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
      return new SlotMap(List.of(views.get(0).server()), false);
    }
    connections.keepOnly(Stream.concat(seeds.stream(), members.stream()).toList());
    Address[] owners = new Address[SlotHash.SLOT_COUNT];
    Arrays.fill(owners, Address.UNASSIGNED);
    seen.forEach(member -> member.node().forEachSlot(slot -> owners[slot] = member.address()));
    return new SlotMap(List.of(owners), true);
  }
}
