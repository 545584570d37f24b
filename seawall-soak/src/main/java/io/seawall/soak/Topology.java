package io.seawall.soak;

import io.seawall.lab.Service;
import java.util.List;

/** The ways to deploy Redis. */
enum Topology {
  STANDALONE,
  SENTINEL,
  CLUSTER,
  TWEMPROXY,
  CODIS,
  ENTERPRISE,
  SERVERLESS,
  TAIR,
  DRAGONFLY;

  /** The others are the lab's imitations of a {@link Service}. */
  static final List<Topology> REAL = List.of(STANDALONE, SENTINEL, CLUSTER, TWEMPROXY);

  /** Whether a server can restart while the nodes' connections stay open. */
  boolean hidesRestarts() {
    return this == TWEMPROXY || !REAL.contains(this);
  }

  Site start() {
    return switch (this) {
      case STANDALONE -> DirectSite.standalone();
      case SENTINEL -> new SentinelSite();
      case CLUSTER -> new ClusterSite();
      case TWEMPROXY -> DirectSite.twemproxy();
      default -> DirectSite.imitating(Service.valueOf(name()));
    };
  }
}
