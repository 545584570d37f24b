package io.seawall.internal.redis;

import java.util.List;

/**
 * Which server holds which keys.
 *
 * @param owners one primary for all keys, or one for each of Cluster's slots
 * @param canChange whether this can change while every connection stays healthy
 */
record SlotMap(List<Address> owners, boolean canChange) {
  boolean clustered() {
    return owners.size() > 1;
  }
}
