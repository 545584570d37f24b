package io.seawall;

import io.lettuce.core.RedisCredentials;
import io.lettuce.core.RedisCredentialsProvider;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SslOptions;
import io.lettuce.core.resource.ClientResources;
import io.seawall.internal.redis.RedisConfig;
import io.seawall.internal.redis.RedisUris;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How to reach Redis. */
public final class RedisSettings {
  private static final String FORMS =
      "redis://[[user]:password@]host[:port][/database], rediss://... for TLS, or"
          + " redis-sentinel://[[user]:password@]host:port,host:port#name";

  private final List<RedisURI> seeds;
  private boolean behindProxy;
  private long timeout = 250;
  private @Nullable RedisCredentialsProvider credentials;
  private @Nullable RedisCredentialsProvider sentinelCredentials;
  private @Nullable SslOptions ssl;
  private @Nullable ClientResources resources;

  private RedisSettings(List<RedisURI> seeds) {
    this.seeds = seeds;
  }

  /**
   * One URI, or several for the members of one cluster or for interchangeable proxies. The first
   * supplies the credentials, the database and the use of TLS for all.
   */
  public static RedisSettings of(String... uris) {
    return of(List.of(uris));
  }

  /** See {@link #of(String...)}. */
  public static RedisSettings of(List<String> uris) {
    Rules.require(!uris.isEmpty(), "redis", "at least one URI", "none");
    List<RedisURI> seeds = uris.stream().map(RedisSettings::parse).toList();
    if (seeds.size() > 1 && seeds.stream().anyMatch(seed -> seed.getHost() == null)) {
      throw new IllegalArgumentException("List all sentinels in one URI: " + FORMS);
    }
    return new RedisSettings(seeds);
  }

  /** Does not even try {@code CLUSTER} and {@code SUBSCRIBE}. Proxies also work without this. */
  public RedisSettings behindProxy() {
    behindProxy = true;
    return this;
  }

  /**
   * How long Redis may owe a reply before it counts as down. The default is 250 ms.
   *
   * <p>A large request adds its time at 20 Mbit/s.
   */
  public RedisSettings timeout(Duration time) {
    timeout = Rules.positiveMillis("timeout", time);
    return this;
  }

  /**
   * Asked at every new connection, in place of the URI's credentials, so that they can rotate.
   *
   * <p>It must not block.
   */
  public RedisSettings credentials(Supplier<RedisCredentials> current) {
    return credentialsProvider(
        RedisCredentialsProvider.from(Objects.requireNonNull(current, "credentials")));
  }

  /** The same, from one of Lettuce's providers, such as those for IAM or Entra tokens. */
  public RedisSettings credentialsProvider(RedisCredentialsProvider provider) {
    credentials = Objects.requireNonNull(provider, "credentialsProvider");
    return this;
  }

  /** The credentials of the sentinels themselves, if they ask for any. */
  public RedisSettings sentinelCredentials(Supplier<RedisCredentials> current) {
    sentinelCredentials =
        RedisCredentialsProvider.from(Objects.requireNonNull(current, "sentinelCredentials"));
    return this;
  }

  /**
   * Trust and key material for a {@code rediss://} URI, such as a private CA.
   *
   * <p>A certificate must name the address that is dialled, or on Cluster the first URI's host.
   */
  public RedisSettings ssl(SslOptions options) {
    ssl = Objects.requireNonNull(options, "ssl");
    return this;
  }

  /** The application's own Lettuce threads and resolvers. Seawall does not shut them down. */
  public RedisSettings resources(ClientResources shared) {
    resources = Objects.requireNonNull(shared, "resources");
    return this;
  }

  RedisConfig toConfig() {
    if (ssl != null && !seeds.get(0).isSsl()) {
      throw new IllegalArgumentException("ssl is set, but the URI is not a rediss:// one");
    }
    if (behindProxy && seeds.get(0).getHost() == null) {
      throw new IllegalArgumentException("behindProxy and a redis-sentinel:// URI conflict");
    }
    return new RedisConfig(
        seeds, behindProxy, timeout, credentials, sentinelCredentials, ssl, resources);
  }

  /** Neither the URI nor the parser's complaint is repeated, because both may hold the password. */
  private static RedisURI parse(String text) {
    try {
      RedisURI uri = RedisUris.parse(text);
      boolean direct = uri.getHost() != null && uri.getHost().matches("[\\w.-]+|\\[[\\w:.%]+]");
      if (direct || !uri.getSentinels().isEmpty()) {
        return uri;
      }
    } catch (IllegalArgumentException | IllegalStateException malformed) {
      // Reported below.
    }
    throw new IllegalArgumentException(
        "The Redis URI is malformed. Write "
            + FORMS
            + ", with special characters percent-encoded.");
  }
}
