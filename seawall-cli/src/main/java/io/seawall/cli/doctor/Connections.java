package io.seawall.cli.doctor;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.MaintNotificationsConfig;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCredentials;
import io.lettuce.core.RedisCredentialsProvider;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.protocol.ProtocolVersion;
import io.lettuce.core.sentinel.api.sync.RedisSentinelCommands;
import java.time.Duration;

/** Opens connections as a node does, so that the doctor gets in exactly where a node would. */
final class Connections implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final Deployment deployment;
  private final RedisClient client = RedisClient.create();

  Connections(Deployment deployment) {
    this.deployment = deployment;
    client.setOptions(
        ClientOptions.builder()
            .autoReconnect(false)
            // Proxies hang up on HELLO and CLIENT.
            .protocolVersion(ProtocolVersion.RESP2)
            .maintNotificationsConfig(MaintNotificationsConfig.disabled())
            .socketOptions(SocketOptions.builder().connectTimeout(TIMEOUT).build())
            .sslOptions(deployment.ssl())
            .build());
  }

  /** The only form in which a URI is shown, since the rest holds the password. */
  static String name(RedisURI address) {
    return address.getHost() + ":" + address.getPort();
  }

  RedisCommands<String, String> server(RedisURI address) {
    RedisURI first = deployment.first();
    return client
        .connect(uri(address).withAuthentication(first).withDatabase(first.getDatabase()).build())
        .sync();
  }

  RedisSentinelCommands<String, String> sentinel(RedisURI address) {
    RedisURI.Builder uri = uri(address);
    RedisCredentials credentials = deployment.sentinelCredentials();
    if (credentials != null) {
      uri.withAuthentication(RedisCredentialsProvider.from(() -> credentials));
    }
    return client.connectSentinel(uri.build()).sync();
  }

  @Override
  public void close() {
    client.shutdown();
  }

  private RedisURI.Builder uri(RedisURI address) {
    return RedisURI.Builder.redis(address.getHost(), address.getPort())
        .withSsl(deployment.first())
        .withTimeout(TIMEOUT)
        .withLibraryName("")
        .withLibraryVersion("");
  }
}
