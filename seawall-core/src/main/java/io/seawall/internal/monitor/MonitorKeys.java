package io.seawall.internal.monitor;

import io.seawall.internal.key.KeySpace;

/** The monitor's keys in Redis. All of them expire, so a new format takes new key names. */
public record MonitorKeys(KeySpace keySpace) {
  private static final String VERSION_1 = "monitor:1:";

  public byte[] alerts(String audience) {
    return keySpace.own(VERSION_1 + "alerts:" + audience);
  }

  public byte[] overrides() {
    return keySpace.own(VERSION_1 + "orders");
  }

  byte[] reporters() {
    return keySpace.own(VERSION_1 + "reporters");
  }

  byte[] report(String node) {
    return keySpace.own(VERSION_1 + "report:" + node);
  }

  /** Never written. It only routes a script to a shard. */
  byte[] probe(int number) {
    return keySpace.own(VERSION_1, number);
  }
}
