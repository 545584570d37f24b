package io.seawall.internal.redis;

/**
 * A command that some endpoints refuse inside scripts. Scripts call it with {@code redis.pcall},
 * and go on without it.
 */
public enum OptionalCommand {
  TIME,
  INFO,
  PUBLISH
}
