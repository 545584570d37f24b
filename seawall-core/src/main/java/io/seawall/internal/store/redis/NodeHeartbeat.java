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

  /** A minute, in which an older node may be restarting. */
  private static final int BEATS_AFTER_OLDER_NODE = 120;

  private final Redis redis;
  private final byte[] key;
  private final String node = Long.toHexString(Tokens.next()) + "+";
  private final int[] counts = new int[COUNTS_KEPT];
  private int next;
  private volatile int nodes = 1;
  private volatile int beatsUntilAllAreNew = 1;

  public NodeHeartbeat(Redis redis, byte[] key) {
    this.redis = redis;
    this.key = key;
  }

  /** The last count, which holds for as long as Redis is unavailable. */
  public int nodes() {
    return nodes;
  }

  /**
   * False while a node of release 0.1 is running, which would take a compressed value for a miss.
   */
  boolean allReadCompressedValues() {
    return beatsUntilAllAreNew == 0;
  }

  public boolean isReachable() {
    return redis.trusts(key);
  }

  public CompletableFuture<Void> send() {
    return redis
        .run(HEARTBEAT, key, node, COUNTS_KEPT * INTERVAL_MILLIS)
        .thenAccept(reply -> count((int) reply.number(0), reply.number(1) > 0));
  }

  private synchronized void count(int present, boolean hasOlder) {
    beatsUntilAllAreNew = hasOlder ? BEATS_AFTER_OLDER_NODE : Math.max(0, beatsUntilAllAreNew - 1);
    counts[next] = present;
    next = (next + 1) % counts.length;
    nodes = Arrays.stream(counts).reduce(1, Math::max);
  }
}
