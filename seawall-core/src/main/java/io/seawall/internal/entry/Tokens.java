package io.seawall.internal.entry;

import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicLong;

/** Names for nodes, leases, records and generations that no other node will use. Never zero. */
public final class Tokens {
  /** A counter from a random start: two JVMs collide only if their ranges of 2^64 overlap. */
  private static final AtomicLong NEXT = new AtomicLong(new SecureRandom().nextLong() | 1);

  private Tokens() {}

  public static long next() {
    return NEXT.getAndAdd(2);
  }
}
