package io.seawall.internal.redis;

import io.lettuce.core.RedisURI;
import java.util.List;

/** Chooses the topology that the settings describe. */
final class Topologies {
  private Topologies() {}

  static Topology of(RedisConfig config, ConnectionFactory connectionFactory) {
    RedisURI first = config.seeds().get(0);
    long timeout = 2 * config.timeoutMillis();
    if (!first.getSentinels().isEmpty()) {
      return new SentinelTopology(
          first.getSentinelMasterId(),
          addresses(first.getSentinels()),
          new TopologyConnections(connectionFactory::sentinel, timeout));
    }
    TopologyConnections connections = new TopologyConnections(connectionFactory::server, timeout);
    return config.behindProxy()
        ? new ProxyTopology(addresses(config.seeds()), connections)
        : new ClusterDiscovery(addresses(config.seeds()), connections);
  }

  private static List<Address> addresses(List<RedisURI> uris) {
    return uris.stream().map(Address::of).toList();
  }
}
