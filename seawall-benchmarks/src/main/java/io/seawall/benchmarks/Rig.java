package io.seawall.benchmarks;

import io.seawall.lab.RedisServer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** What a contender's set-up is given: a Redis of its own, and a say in the tear-down. */
final class Rig {
  private final RedisServer redis = RedisServer.start();
  private final List<LongConsumer> checks = new ArrayList<>();
  private final Deque<Runnable> closers = new ArrayDeque<>(List.of(redis::close));
  private final boolean quick;

  Rig(boolean quick) {
    this.quick = quick;
  }

  /** Fails the run unless the benchmark measures what it claims to. */
  static void verify(boolean holds, String claim) {
    if (!holds) {
      throw new IllegalStateException("The benchmark is invalid. It is not true that " + claim);
    }
  }

  RedisServer redis() {
    return redis;
  }

  boolean isQuick() {
    return quick;
  }

  /** Closes the resource at the end, before those that were opened earlier. */
  <T> T own(T resource, Consumer<T> close) {
    closers.push(() -> close.accept(resource));
    return resource;
  }

  /** Runs the check after the timing, with the number of reads, warm-up included. */
  void afterwards(LongConsumer check) {
    checks.add(check);
  }

  void finish(long reads) {
    try {
      checks.forEach(check -> check.accept(reads));
    } finally {
      closers.forEach(Runnable::run);
    }
  }
}
