package io.seawall.lab;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Candidate loopback ports. They lie below the range that systems use for outgoing connections, so
 * no client takes a killed server's port before that server restarts.
 */
final class Ports {
  static final String HOST = "127.0.0.1";

  private static final int FIRST = 12_000;
  private static final int COUNT = 10_000;
  private static final AtomicInteger NEXT =
      new AtomicInteger(ThreadLocalRandom.current().nextInt(COUNT));

  private Ports() {}

  /** A port that this JVM has not used lately. Another program may hold it: binding tells. */
  static int next() {
    return FIRST + NEXT.getAndIncrement() % COUNT;
  }
}
