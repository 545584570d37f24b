package io.seawall.spring.config;

import static java.util.Objects.requireNonNullElse;

import io.seawall.spring.diagnostics.MisconfigurationException;
import java.net.URI;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.util.StringUtils;

/**
 * {@code spring.data.redis}, bound here because Boot's class for it moved in version 4, and is
 * missing from an application without Spring Data Redis.
 */
record SpringRedis(
    @Nullable String url,
    @Nullable String host,
    @Nullable Integer port,
    int database,
    @Nullable String username,
    @Nullable String password,
    @DefaultValue Group sentinel,
    @DefaultValue Group cluster,
    @DefaultValue Group masterreplica,
    @DefaultValue Ssl ssl) {
  private static final int DEFAULT_PORT = 6379;

  /** Taken apart here, because {@link URI} does not if the host has an underscore. */
  private static final Pattern AUTHORITY =
      Pattern.compile("(?s)(?:(?<login>.*)@)?(?<host>[\\w.-]+|\\[.+])(?::(?<port>\\d{1,5})?)?");

  record Group(
      @DefaultValue List<String> nodes,
      @Nullable String master,
      @Nullable String username,
      @Nullable String password) {}

  record Ssl(@Nullable Boolean enabled, @Nullable String bundle) {}

  static SpringRedis bind(Binder binder) {
    return binder.bindOrCreate("spring.data.redis", SpringRedis.class);
  }

  static IllegalStateException noFixedReplicas() {
    return new MisconfigurationException(
        "A master/replica list does not tell Seawall which server takes writes.",
        "Name the primary in seawall.redis.uris, or use Sentinel.");
  }

  /**
   * Null if nothing names a server. Boot would then try localhost, which may be an unrelated
   * server.
   */
  @Nullable RedisAddress address(Function<String, SslBundle> bundles) {
    URI given = parseUrl();
    boolean enabled = requireNonNullElse(ssl.enabled, StringUtils.hasText(ssl.bundle));
    boolean tls = enabled || (given != null && "rediss".equals(given.getScheme()));
    SslBundle bundle =
        enabled && StringUtils.hasText(ssl.bundle) ? bundles.apply(ssl.bundle) : null;
    RedisAddress.Login login =
        given == null ? new RedisAddress.Login(username, password) : login(given);
    if (sentinel.master != null) {
      var sentinels =
          new RedisAddress.Sentinels(
              sentinel.master, new RedisAddress.Login(sentinel.username, sentinel.password));
      return new RedisAddress(sentinel.nodes, database(given), login, sentinels, tls, bundle);
    } else if (!cluster.nodes.isEmpty()) {
      return new RedisAddress(cluster.nodes, 0, login, null, tls, bundle);
    } else if (!masterreplica.nodes.isEmpty()) {
      throw noFixedReplicas();
    }
    String server = server(given);
    return server == null
        ? null
        : new RedisAddress(List.of(server), database(given), login, null, tls, bundle);
  }

  private @Nullable String server(@Nullable URI given) {
    if (given != null) {
      String number = part(given, "port");
      return RedisAddress.node(
          part(given, "host"), number.isEmpty() ? DEFAULT_PORT : Integer.parseInt(number));
    } else if (StringUtils.hasText(host)) {
      return RedisAddress.node(host.strip(), requireNonNullElse(port, DEFAULT_PORT));
    }
    return port == null ? null : RedisAddress.node("localhost", port);
  }

  private int database(@Nullable URI given) {
    if (given == null) {
      return database;
    }
    return given.getPath().length() > 1 ? Integer.parseInt(given.getPath().substring(1)) : 0;
  }

  /** Neither the URL nor the parser's message is repeated, because both may hold the password. */
  private @Nullable URI parseUrl() {
    if (!StringUtils.hasText(url)) {
      return null;
    }
    try {
      URI uri = URI.create(url.strip());
      if (!part(uri, "host").isEmpty()
          && String.valueOf(uri.getScheme()).matches("rediss?")
          && uri.getPath().matches("/?\\d{0,9}")) {
        return uri;
      }
    } catch (IllegalArgumentException malformed) {
      // Reported below.
    }
    throw new Section("spring.data.redis")
        .invalidSecret(
            "url",
            "Write redis://[[user:]password@]host[:port][/database] or rediss://..., with special"
                + " characters percent-encoded.");
  }

  private static RedisAddress.Login login(URI given) {
    String[] parts = part(given, "login").split(":", 2);
    return new RedisAddress.Login(parts.length == 2 ? parts[0] : null, parts[parts.length - 1]);
  }

  /** Empty if it is missing. */
  private static String part(URI uri, String name) {
    Matcher parts = AUTHORITY.matcher(requireNonNullElse(uri.getAuthority(), ""));
    return parts.matches() ? requireNonNullElse(parts.group(name), "") : "";
  }

  @Override
  public String toString() {
    return "spring.data.redis";
  }
}
