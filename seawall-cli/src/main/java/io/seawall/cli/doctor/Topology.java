package io.seawall.cli.doctor;

/** How a primary is reached, which decides what it needs. */
enum Topology {
  STANDALONE,
  SENTINEL,
  CLUSTER,
  PROXY
}
