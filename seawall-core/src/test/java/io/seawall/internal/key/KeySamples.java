package io.seawall.internal.key;

/** Types that the tests use as keys. */
final class KeySamples {
  private KeySamples() {}

  enum Size {
    SMALL,
    LARGE {}
  }

  record Sku(long id, String colour) {}

  record Box<T>(T content) {}
}
