package io.seawall.internal.redis;

import io.lettuce.core.RedisCredentialsProvider;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SslOptions;
import io.lettuce.core.resource.ClientResources;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How to reach Redis. The first seed supplies the credentials, database and TLS mode for all. */
public record RedisConfig(
    List<RedisURI> seeds,
    boolean behindProxy,
    long timeoutMillis,
    @Nullable RedisCredentialsProvider credentials,
    @Nullable RedisCredentialsProvider sentinelCredentials,
    @Nullable SslOptions ssl,
    @Nullable ClientResources resources) {}
