package io.seawall.soak;

import io.seawall.lab.RedisServer;
import java.util.List;
import java.util.Random;

/** One run of a fault: what it may act on, and its account of whom it hit and when. */
final class Scene {
  /** How far a replica that nobody holds back is taken to be behind, at most. */
  static final long REPLICATION_LAG = Time.SECOND;

  final Fleet fleet;
  final Random random;

  /** How long the damage should last. */
  final long length;

  private final Site site;
  private Disturbance.Kind kind = Disturbance.Kind.REDIS;
  private int node = Disturbance.ALL;
  private long start = Time.now();
  private long losesFrom = Time.NEVER;

  Scene(Site site, Fleet fleet, long seed) {
    this.site = site;
    this.fleet = fleet;
    random = new Random(seed);
    length = random.nextLong(Time.SECOND / 2, 4 * Time.SECOND);
  }

  RedisServer primary() {
    List<RedisServer> primaries = site.primaries();
    return primaries.get(random.nextInt(primaries.size()));
  }

  /** Picks the place of the one node that this fault concerns. */
  int victim() {
    int place = random.nextInt(Fleet.SIZE);
    node = fleet.at(place).id;
    return place;
  }

  /** Like {@link #victim()}, for a fault in the node itself. */
  int victim(Disturbance.Kind broken) {
    kind = broken;
    return victim();
  }

  void hold() {
    Time.sleep(length);
  }

  /** Fixes the data that Redis will go back to, and lets writes pile up. No allowance opens yet. */
  void loseWritesAfter(Runnable fixData) {
    losesFrom = Math.min(losesFrom, Time.now());
    fixData.run();
    hold();
    start = Time.now();
  }

  /** What follows may promote a replica that lacks the latest writes. */
  void loseUnreplicatedWrites() {
    losesFrom = Time.now() - REPLICATION_LAG;
  }

  Disturbance end(String name) {
    return new Disturbance(name, kind, node, start, Time.now(), losesFrom);
  }
}
