package io.seawall.benchmarks.jmh;

import io.seawall.benchmarks.client.Site;
import io.seawall.lab.RedisServer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** What a contender's set-up is given: a Redis of its own, and a say in the tear-down. */
final class Rig {
  private final RedisServer redis = RedisServer.start();
  private final List<LongConsumer> checks = new ArrayList<>();
  private final Site site = new Site(List.of(redis.uri()));
  private final boolean quick;

  Rig(boolean quick) {
    this.quick = quick;
  }

  RedisServer redis() {
    return redis;
  }

  boolean isQuick() {
    return quick;
  }

  Site site() {
    return site;
  }

  /** Runs the check after the timing, with the number of reads, warm-up included. */
  void afterwards(LongConsumer check) {
    checks.add(check);
  }

  void finish(long reads) {
    try {
      checks.forEach(check -> check.accept(reads));
    } finally {
      site.close();
      redis.close();
    }
  }
}
