package io.seawall.benchmarks.scale;

import io.seawall.GuardedCache;
import io.seawall.Lookup;
import io.seawall.Origin;
import java.util.concurrent.locks.LockSupport;

/** Times how long a node keeps its copy after another node's {@code invalidate} has returned. */
final class Follower {
  private static final double GIVE_UP_MILLIS = 5_000;

  private Follower() {}

  /** The key must be new, because what is loaded soon after a write has a short life. */
  static double millisToFollow(
      GuardedCache<String, String> writer, GuardedCache<String, String> reader, String key) {
    // A copy is not kept if a removal of another key came in between.
    Nodes.await("the reader has a copy", () -> reader.lookup(key).origin() == Origin.LOCAL);
    writer.invalidate(key);
    long start = System.nanoTime();
    while (true) {
      // Taken first, because a look that finds no copy goes on to Redis.
      double millis = (System.nanoTime() - start) / 1e6;
      if (!isLocal(reader, key) || millis > GIVE_UP_MILLIS) {
        return millis;
      }
      LockSupport.parkNanos(Nodes.LOOK_EVERY_NANOS);
    }
  }

  static boolean isLocal(GuardedCache<String, String> cache, String key) {
    Lookup<String> found = cache.peek(key);
    return found != null && found.origin() == Origin.LOCAL && !found.stale();
  }
}
