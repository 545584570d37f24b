package io.seawall.cli.doctor;

import io.lettuce.core.RedisCredentials;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SslOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Redis as an application is told to reach it. */
public record Deployment(
    List<RedisURI> seeds,
    boolean behindProxy,
    String namespace,
    SslOptions ssl,
    @Nullable RedisCredentials sentinelCredentials) {

  /** It supplies the credentials, the database and the use of TLS for all. */
  RedisURI first() {
    return seeds.get(0);
  }
}
