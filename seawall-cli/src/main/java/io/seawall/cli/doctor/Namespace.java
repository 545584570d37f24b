package io.seawall.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.seawall.internal.key.KeySpace;

/** The names that a namespace has in Redis, escaped by the code that a node uses. */
record Namespace(String name) {
  /** The change log, which is a key and a channel. */
  String log() {
    return new String(new KeySpace(name).own("log"), UTF_8);
  }

  String entry(int key) {
    return new String(new KeySpace(name).prefix("any-cache"), UTF_8) + key;
  }

  /** An ACL's pattern for all of them. */
  String pattern() {
    return log().substring(0, log().indexOf(':')).replaceAll("[*?\\[\\]\\\\]", "\\\\$0") + ":*";
  }
}
