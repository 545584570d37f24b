package io.seawall.internal.key;

import io.seawall.internal.entry.CacheKey;

/**
 * The Redis names of one namespace. Names are escaped, so that no two collide and none forms a
 * Cluster hash tag.
 */
public final class KeySpace {
  private static final boolean[] IN_NAME = KeyText.escaping(":#");
  private static final boolean[] IN_OWN_NAME = KeyText.escaping("");

  private final String namespace;

  public KeySpace(String namespace) {
    this.namespace = nonEmpty(namespace, "namespace");
  }

  /** {@code <namespace>:#<name>}, the name of one of Seawall's own keys. It keeps its colons. */
  public byte[] own(String name) {
    return start().plain("#").escaped(nonEmpty(name, "key name"), IN_OWN_NAME).toBytes();
  }

  /**
   * The n-th of a sequence of names that differ widely, because twemproxy's default hash does not
   * spread them.
   */
  public byte[] own(String stem, int number) {
    return own(stem + Long.toHexString(number * 0x9E3779B97F4A7C15L));
  }

  /** {@code <namespace>:<cache>:}, with which the name of each of the cache's entries starts. */
  public byte[] prefix(String cacheName) {
    return start().escaped(nonEmpty(cacheName, "cache name"), IN_NAME).plain(":").toBytes();
  }

  /** The cache's name in the change log. */
  public long idOf(String cacheName) {
    return new CacheKey(prefix(cacheName)).fingerprint();
  }

  /** {@code <namespace>:}, with which every name starts. */
  public byte[] prefix() {
    return start().toBytes();
  }

  private KeyText start() {
    return new KeyText().escaped(namespace, IN_NAME).plain(":");
  }

  private static String nonEmpty(String name, String what) {
    if (name.isEmpty()) {
      throw new IllegalArgumentException("A " + what + " must not be empty");
    }
    return name;
  }
}
