package io.seawall.internal.redis;

import io.lettuce.core.RedisURI;

/** Where a server listens. */
record Address(String host, int port) {
  /** The owner of a Cluster slot that no server owns. It counts as a primary that is down. */
  static final Address UNASSIGNED = new Address("", 0);

  static Address of(RedisURI uri) {
    return new Address(uri.getHost(), uri.getPort());
  }

  @Override
  public String toString() {
    return host + ":" + port;
  }
}
