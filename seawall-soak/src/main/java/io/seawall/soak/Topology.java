package io.seawall.soak;

/** The ways to deploy Redis. */
enum Topology {
  STANDALONE,
  SENTINEL,
  CLUSTER,
  TWEMPROXY;

  Site start() {
    return switch (this) {
      case STANDALONE -> DirectSite.standalone();
      case SENTINEL -> new SentinelSite();
      case CLUSTER -> new ClusterSite();
      case TWEMPROXY -> DirectSite.twemproxy();
    };
  }
}
