package io.seawall.internal.redis;

import java.util.Set;

/**
 * What a connection's endpoint has been shown to allow.
 *
 * @param oneProcess all keys that are sent here reach the same Redis process
 * @param readsFromPrimary no replica answers {@code MGET}, so reads need no script
 * @param refused what scripts have to do without
 */
public record Capabilities(
    boolean oneProcess, boolean readsFromPrimary, Set<OptionalCommand> refused) {
  static final Capabilities UNKNOWN = new Capabilities(false, false, Set.of());
  public static final Capabilities ALL = new Capabilities(true, true, Set.of());

  public boolean allows(OptionalCommand command) {
    return !refused.contains(command);
  }

  @Override
  public String toString() {
    return (oneProcess ? "one process" : "perhaps several shards")
        + (readsFromPrimary ? ", reads by MGET" : ", reads by script")
        + (refused.isEmpty() ? "" : ", scripts without " + refused.stream().sorted().toList());
  }
}
