package io.seawall.internal.store.redis;

import io.seawall.internal.entry.Tokens;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Script;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;

/**
 * Counts the live nodes of the namespace. The count rises at once but falls only after several
 * heartbeats in a row, because after a restart of Redis the first node to send one finds itself
 * alone.
 */
public final class NodeHeartbeat {
  public static final long INTERVAL_MILLIS = 500;

  private static final Script HEARTBEAT = new Script(NodeHeartbeat.class, "heartbeat.lua");
  private static final int COUNTS_KEPT = 6;

  private final Redis redis;
  private final byte[] key;
  private final String node = Long.toHexString(Tokens.next());
  private final int[] counts = new int[COUNTS_KEPT];
  private int next;
  private volatile int nodes = 1;

  public NodeHeartbeat(Redis redis, byte[] key) {
    this.redis = redis;
    this.key = key;
  }

  /** The last count, which holds for as long as Redis is unavailable. */
  public int nodes() {
    return nodes;
  }

  public boolean isReachable() {
    return redis.trusts(key);
  }

  public CompletableFuture<Void> send() {
    return redis
        .run(HEARTBEAT, key, node, COUNTS_KEPT * INTERVAL_MILLIS)
        .thenAccept(reply -> count((int) reply.number(0)));
  }

  private synchronized void count(int present) {
    counts[next] = present;
    next = (next + 1) % counts.length;
    nodes = Arrays.stream(counts).reduce(1, Math::max);
  }
}
