package io.seawall.spring.config;

import io.seawall.spring.diagnostics.MisconfigurationException;
import java.util.function.Supplier;

/** The errors for a Redis address that is invalid or cannot be used. */
final class RedisErrors {
  static final String REMEDY =
      "Check seawall.redis.uris if it is set, else the service connection, else the url, host,"
          + " port, username and password under spring.data.redis, else the application's RedisConnectionFactory.";

  private RedisErrors() {}

  /** Core says what is wrong with an address or a password, and this says where they are set. */
  static <T> T explained(Supplier<T> step) {
    try {
      return step.get();
    } catch (IllegalArgumentException | IllegalStateException e) {
      throw new MisconfigurationException(String.valueOf(e.getMessage()), REMEDY, e);
    }
  }

  static MisconfigurationException unusableFactory(String reason) {
    return new MisconfigurationException(
        ("Seawall cannot use the application's RedisConnectionFactory, because %s. The caches would"
                + " stay in this process, and miss other instances' evictions.")
            .formatted(reason),
        "Set seawall.redis.uris, or seawall.redis.enabled=false if one process is meant.");
  }
}
