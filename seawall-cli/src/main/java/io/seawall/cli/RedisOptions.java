package io.seawall.cli;

import static java.util.Objects.requireNonNullElse;

import io.lettuce.core.RedisCredentials;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SslOptions;
import io.seawall.NodeStatus;
import io.seawall.NodeStatus.RedisState;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import io.seawall.SeawallBuilder;
import io.seawall.cli.doctor.Deployment;
import io.seawall.cli.text.CommandException;
import io.seawall.cli.text.Troubles;
import io.seawall.internal.redis.RedisUris;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where the application's Redis is. */
final class RedisOptions {
  /** Others can read a command line, so the settings that hold passwords have a variable too. */
  static final String URI_VARIABLE = "SEAWALL_REDIS";

  private static final String SENTINEL_VARIABLE = "SEAWALL_SENTINEL_PASSWORD";

  /** No caller waits here, and the JVM has only just started. */
  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  @Option(
      names = "--redis",
      paramLabel = "URI",
      description =
          "As the application has it. Repeat it for more seeds or proxies. Default: the variable "
              + URI_VARIABLE
              + ".")
  List<String> uris = List.of();

  @Option(
      names = "--namespace",
      paramLabel = "NAME",
      description = "The application's namespace. Default: ${DEFAULT-VALUE}.")
  String namespace = "seawall";

  @Option(
      names = "--behind-proxy",
      description = "Do not try whether the URIs lead to a proxy: they do.")
  boolean behindProxy;

  @Option(names = "--ca", paramLabel = "FILE", description = "A private CA for TLS, in PEM.")
  @Nullable Path ca;

  @Option(names = "--sentinel-user", paramLabel = "NAME", description = "A user of the sentinels.")
  @Nullable String sentinelUser;

  @Option(
      names = "--sentinel-password",
      paramLabel = "TEXT",
      description = "The sentinels' own password. Default: the variable " + SENTINEL_VARIABLE + ".")
  @Nullable String sentinelPassword;

  /** A node would start without Redis, but here a wrong address has to be told at once. */
  Seawall startNode(Map<String, String> environment, @Nullable String tenant) {
    require(tenant == null || !tenant.isEmpty(), "--tenant is empty; give a name, or leave it out");
    SeawallBuilder builder =
        Seawall.builder().redis(settings(environment)).namespace(namespace).writesOnly();
    if (tenant != null) {
      builder.tenant(() -> tenant);
    }
    Seawall node;
    try {
      node = builder.build();
    } catch (IllegalStateException refused) {
      // The first sentence has Redis's words. The advice after it knows nothing of the options.
      String words = String.valueOf(refused.getMessage()).split("\\. ", 2)[0];
      throw new CommandException(Troubles.withRemedy(words));
    }
    NodeStatus status = node.status();
    if (status.redis() == RedisState.DOWN) {
      node.close();
      String trouble = requireNonNullElse(status.lastRedisTrouble(), "no answer");
      throw new CommandException("cannot use Redis: " + Troubles.withRemedy(trouble));
    }
    return node;
  }

  /** For a node. */
  RedisSettings settings(Map<String, String> environment) {
    Deployment deployment = deployment(environment);
    RedisSettings settings = RedisSettings.of(uris(environment)).timeout(TIMEOUT);
    RedisCredentials sentinels = deployment.sentinelCredentials();
    if (sentinels != null) {
      settings.sentinelCredentials(() -> sentinels);
    }
    if (ca != null) {
      settings.ssl(deployment.ssl());
    }
    return behindProxy ? settings.behindProxy() : settings;
  }

  /** For connections of the command's own. It accepts the URIs that a node accepts. */
  Deployment deployment(Map<String, String> environment) {
    List<String> given = uris(environment);
    try {
      RedisSettings.of(given);
    } catch (IllegalArgumentException malformed) {
      throw new CommandException(String.valueOf(malformed.getMessage()));
    }
    List<RedisURI> seeds = given.stream().map(RedisUris::parse).toList();
    require(!namespace.isBlank(), "--namespace is empty; give the application's namespace");
    require(ca == null || seeds.get(0).isSsl(), "--ca is for TLS; begin the URI with rediss://");
    require(
        !behindProxy || seeds.get(0).getHost() != null,
        "--behind-proxy and a redis-sentinel:// URI conflict; leave one out");
    String password =
        sentinelPassword != null ? sentinelPassword : environment.get(SENTINEL_VARIABLE);
    return new Deployment(
        seeds,
        behindProxy,
        namespace,
        ssl(),
        password == null ? null : RedisCredentials.just(sentinelUser, password));
  }

  private List<String> uris(Map<String, String> environment) {
    String variable = environment.getOrDefault(URI_VARIABLE, "");
    require(
        !uris.isEmpty() || !variable.isBlank(),
        "there is no Redis to use; give --redis redis://HOST:PORT, or set " + URI_VARIABLE);
    return uris.isEmpty() ? List.of(variable) : uris;
  }

  private SslOptions ssl() {
    if (ca == null) {
      return SslOptions.create();
    }
    require(
        Files.isRegularFile(ca) && Files.isReadable(ca),
        "cannot read " + ca + "; give --ca the file of the CA's certificate");
    return SslOptions.builder().trustManager(ca.toFile()).build();
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new CommandException(otherwise);
    }
  }
}
