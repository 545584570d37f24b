package io.seawall.internal.redis;

import io.lettuce.core.RedisURI;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a Redis URI. */
public final class RedisUris {
  private static final Pattern HOST_AND_PORT = Pattern.compile("([\\w.-]+):(\\d{1,5})");
  private static final int LAST_PORT = 65_535;

  private RedisUris() {}

  /** {@code java.net.URI} finds no host in {@code redis_cache:6379}, so Lettuce takes it whole. */
  public static RedisURI parse(String text) {
    RedisURI uri = RedisURI.create(text.strip());
    Matcher parts = HOST_AND_PORT.matcher(Objects.requireNonNullElse(uri.getHost(), ""));
    if (parts.matches() && Integer.parseInt(parts.group(2)) <= LAST_PORT) {
      uri.setHost(parts.group(1));
      uri.setPort(Integer.parseInt(parts.group(2)));
    }
    return uri;
  }
}
