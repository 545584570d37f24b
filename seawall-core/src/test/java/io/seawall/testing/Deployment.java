package io.seawall.testing;

import io.seawall.RedisSettings;
import io.seawall.lab.RedisCluster;
import io.seawall.lab.RedisServer;
import io.seawall.lab.RestrictedEndpoint;
import io.seawall.lab.SentinelGroup;
import io.seawall.lab.Service;
import io.seawall.lab.ShardingProxy;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The ways to run Seawall. Their servers start once and are shared by tests that break nothing. */
public enum Deployment {
  NO_REDIS(() -> null),
  STANDALONE(() -> RedisSettings.of(Standalone.SERVER.uri())),
  SENTINEL(() -> RedisSettings.of(Sentinel.GROUP.uri())),
  CLUSTER(() -> RedisSettings.of(Cluster.SERVERS.seedUris())),
  PROXY(() -> RedisSettings.of(Proxy.SERVER.uri())),
  LIKE_CODIS(() -> Imitations.of(Service.CODIS)),
  LIKE_ENTERPRISE(() -> Imitations.of(Service.ENTERPRISE)),
  LIKE_SERVERLESS(() -> Imitations.of(Service.SERVERLESS)),
  LIKE_TAIR(() -> Imitations.of(Service.TAIR)),
  LIKE_DRAGONFLY(() -> Imitations.of(Service.DRAGONFLY));

  private final Supplier<RedisSettings> settings;

  Deployment(Supplier<RedisSettings> settings) {
    this.settings = settings;
  }

  /** Null without Redis. */
  public RedisSettings settings() {
    return settings.get();
  }

  public boolean isImitation() {
    return name().startsWith("LIKE_");
  }

  public static RedisServer standaloneServer() {
    return Standalone.SERVER;
  }

  private static final class Standalone {
    static final RedisServer SERVER = RedisServer.start();
  }

  private static final class Sentinel {
    static final SentinelGroup GROUP = SentinelGroup.start();
  }

  private static final class Cluster {
    static final RedisCluster SERVERS = RedisCluster.start();
  }

  private static final class Imitations {
    static final Map<Service, RestrictedEndpoint> STARTED = new ConcurrentHashMap<>();

    static RedisSettings of(Service service) {
      return RedisSettings.of(STARTED.computeIfAbsent(service, Service::start).uri());
    }
  }

  private static final class Proxy {
    static final ShardingProxy SERVER = ShardingProxy.start();
  }
}
