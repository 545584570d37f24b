package io.seawall.internal.redis;

import java.util.List;
import java.util.Map;

/**
 * Which server holds which keys.
 *
 * @param owners one primary for all keys, or one for each of Cluster's slots
 * @param canChange whether this can change while every connection stays healthy
 * @param direct whether the answers were those of Redis itself, with no sign of a proxy
 * @param aliases the owners by the IP address and port that redirections may call them
 */
record SlotMap(
    List<Address> owners, boolean canChange, boolean direct, Map<String, Address> aliases) {
  static SlotMap of(Address owner, boolean canChange, boolean direct) {
    return new SlotMap(List.of(owner), canChange, direct, Map.of());
  }

  boolean clustered() {
    return owners.size() > 1;
  }
}
