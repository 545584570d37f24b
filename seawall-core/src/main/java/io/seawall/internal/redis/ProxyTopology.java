package io.seawall.internal.redis;

import io.lettuce.core.protocol.CommandType;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;

/** Any of several proxies will do. Nodes spread over those that answer. */
record ProxyTopology(List<Address> proxies, TopologyConnections informants) implements Topology {
  @Override
  public CompletableFuture<SlotMap> discover() {
    return informants
        .queryAll(
            proxies, proxy -> informants.ask(proxy, CommandType.PING).thenApply(pong -> proxy))
        .thenApply(
            alive -> {
              informants.keepOnly(List.of());
              Address chosen = alive.get(ThreadLocalRandom.current().nextInt(alive.size()));
              return new SlotMap(List.of(chosen), false);
            });
  }
}
