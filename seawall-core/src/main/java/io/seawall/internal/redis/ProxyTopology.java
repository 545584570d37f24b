package io.seawall.internal.redis;

import io.lettuce.core.protocol.CommandType;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;

/** Picks one of the proxies that answer at random, which spreads the nodes over them. */
record ProxyTopology(List<Address> proxies, TopologyConnections connections) implements Topology {
  @Override
  public CompletableFuture<SlotMap> discover() {
    return connections
        .queryAll(
            proxies, proxy -> connections.query(proxy, CommandType.PING).thenApply(pong -> proxy))
        .thenApply(
            alive -> {
              connections.keepOnly(List.of());
              Address chosen = alive.get(ThreadLocalRandom.current().nextInt(alive.size()));
              return SlotMap.of(chosen, false, false);
            });
  }
}
