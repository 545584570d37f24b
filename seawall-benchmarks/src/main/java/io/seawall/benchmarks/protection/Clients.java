package io.seawall.benchmarks.protection;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.ClientOptions.DisconnectedBehavior;
import io.lettuce.core.RedisURI;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.Delay;
import io.seawall.cli.drill.Contender.Setup;
import java.time.Duration;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.config.BaseConfig;
import org.redisson.config.Config;
import org.redisson.config.ConstantDelay;
import org.redisson.config.ReadMode;

/** The peers' Redis clients, which get Seawall's timeout and reconnect as often as it does. */
final class Clients {
  /** By default each command would wait out its timeout while there is no connection. */
  static final ClientOptions FAIL_FAST =
      ClientOptions.builder().disconnectedBehavior(DisconnectedBehavior.REJECT_COMMANDS).build();

  private static final Duration RECONNECT = Duration.ofMillis(200);

  private Clients() {}

  static ClientResources lettuceResources() {
    return ClientResources.builder().reconnectDelay(Delay.constant(RECONNECT)).build();
  }

  /** Keeps its default retries, which carry a command over a short outage. */
  static RedissonClient redisson(Setup setup) {
    Config config = new Config();
    RedisURI uri = RedisURI.create(setup.redisUri());
    BaseConfig<?> servers =
        uri.getSentinels().isEmpty()
            ? config.useSingleServer().setAddress(setup.redisUri())
            : sentinels(config, uri);
    servers.setTimeout((int) setup.redisTimeout().toMillis());
    servers.setReconnectionDelay(new ConstantDelay(RECONNECT));
    return Redisson.create(config);
  }

  /** By default it would read from replicas, which adds stale reads that no other peer risks. */
  private static BaseConfig<?> sentinels(Config config, RedisURI uri) {
    return config
        .useSentinelServers()
        .setMasterName(uri.getSentinelMasterId())
        .addSentinelAddress(
            uri.getSentinels().stream()
                .map(sentinel -> "redis://" + sentinel.getHost() + ":" + sentinel.getPort())
                .toArray(String[]::new))
        .setScanInterval((int) RECONNECT.toMillis())
        .setReadMode(ReadMode.MASTER);
  }
}
