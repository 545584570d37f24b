package io.seawall.internal.redis;

import io.lettuce.core.RedisURI;
import java.util.List;

/** Chooses the topology that the settings describe. */
final class Topologies {
  private Topologies() {}

  static Topology of(RedisConfig config, ConnectionFactory dialer) {
    RedisURI first = config.seeds().get(0);
    long timeout = 2 * config.timeoutMillis();
    if (!first.getSentinels().isEmpty()) {
      return new SentinelTopology(
          first.getSentinelMasterId(),
          addresses(first.getSentinels()),
          new TopologyConnections(dialer::sentinel, timeout));
    }
    TopologyConnections informants = new TopologyConnections(dialer::server, timeout);
    return config.behindProxy()
        ? new ProxyTopology(addresses(config.seeds()), informants)
        : new ClusterDiscovery(addresses(config.seeds()), informants);
  }

  private static List<Address> addresses(List<RedisURI> uris) {
    return uris.stream().map(Address::of).toList();
  }
}
