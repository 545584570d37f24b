package io.seawall.benchmarks.sliced;

/** Where Redis is, and what else the machine is doing. */
enum Place {
  LOOPBACK(0),
  CLUSTER(0),
  BUSY(0),
  DELAYED(1),
  /** So far away that the time of a call is a count of its round trips. */
  FAR(15);

  final int oneWayMillis;

  Place(int oneWayMillis) {
    this.oneWayMillis = oneWayMillis;
  }
}
