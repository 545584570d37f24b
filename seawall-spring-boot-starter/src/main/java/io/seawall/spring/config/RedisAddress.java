package io.seawall.spring.config;

import io.lettuce.core.RedisCredentials;
import io.lettuce.core.SslOptions;
import io.lettuce.core.SslVerifyMode;
import io.seawall.RedisSettings;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.util.StringUtils;

/**
 * Where Spring Boot's settings say that Redis is.
 *
 * @param nodes each as {@code host:port}: the server, the members of a cluster, or the sentinels
 */
record RedisAddress(
    List<String> nodes,
    int database,
    Login login,
    @Nullable Sentinels sentinels,
    boolean tls,
    @Nullable SslBundle bundle) {

  /** The name of the primary, and the sentinels' credentials. */
  record Sentinels(String primary, Login login) {}

  /** A user and a password, either of which may be missing. */
  record Login(@Nullable String user, @Nullable String password) {
    void ifSet(Consumer<Supplier<RedisCredentials>> setter) {
      if (StringUtils.hasLength(password)) {
        String name = StringUtils.hasLength(user) ? user : null;
        setter.accept(() -> RedisCredentials.just(name, password));
      }
    }

    @Override
    public String toString() {
      return "Login";
    }
  }

  /** Finds the address in a service connection, or gives null if the application declares none. */
  interface ServiceConnection {
    @Nullable RedisAddress address();
  }

  static String node(String host, int port) {
    return (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port;
  }

  RedisSettings toSettings() {
    return toSettings(SslVerifyMode.FULL);
  }

  RedisSettings toSettings(SslVerifyMode verification) {
    String path = "/" + database + "?verifyPeer=" + verification;
    String scheme = tls ? "rediss" : "redis";
    RedisSettings settings;
    if (sentinels == null) {
      settings = RedisSettings.of(nodes.stream().map(it -> scheme + "://" + it + path).toList());
    } else {
      String primary = URLEncoder.encode(sentinels.primary, StandardCharsets.UTF_8);
      settings =
          RedisSettings.of(
              "%s-sentinel://%s%s#%s".formatted(scheme, String.join(",", nodes), path, primary));
      sentinels.login.ifSet(settings::sentinelCredentials);
    }
    login.ifSet(settings::credentials);
    return bundle == null ? settings : settings.ssl(options(bundle));
  }

  private static SslOptions options(SslBundle bundle) {
    SslOptions.Builder options =
        SslOptions.builder()
            .keyManager(bundle.getManagers().getKeyManagerFactory())
            .trustManager(bundle.getManagers().getTrustManagerFactory());
    Optional.ofNullable(bundle.getOptions().getCiphers()).ifPresent(options::cipherSuites);
    Optional.ofNullable(bundle.getOptions().getEnabledProtocols()).ifPresent(options::protocols);
    return options.build();
  }
}
