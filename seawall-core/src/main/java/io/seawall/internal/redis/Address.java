package io.seawall.internal.redis;

import io.lettuce.core.RedisURI;

/** Where a server listens. */
record Address(String host, int port) {
  static Address of(RedisURI uri) {
    return new Address(uri.getHost(), uri.getPort());
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
