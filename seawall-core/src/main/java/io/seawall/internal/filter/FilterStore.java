package io.seawall.internal.filter;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Tokens;
import io.seawall.internal.filter.SharedFilterState.Signals;
import io.seawall.internal.key.KeySpace;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.RedisFailure;
import io.seawall.internal.redis.Script;
import io.seawall.internal.time.NodeClock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One filter's keys in Redis: the state that the nodes share, and the segments. */
public final class FilterStore {
  private static final Script POLL = new Script(FilterStore.class, "state.lua", "poll.lua");
  private static final Script LOCK = new Script(FilterStore.class, "state.lua", "lock.lua");
  private static final Script SEGMENT = new Script(FilterStore.class, "segment.lua");
  private static final byte[] NONE = {};

  private final Redis redis;
  private final KeySpace keySpace;
  private final String cache;
  private final byte[] stateKey;
  private final long keepMillis;
  private final String node = Long.toHexString(Tokens.next());

  public FilterStore(Redis redis, KeySpace keySpace, String cache, FilterRules rules) {
    this.redis = redis;
    this.keySpace = keySpace;
    this.cache = cache;
    stateKey = keySpace.own("filter:" + cache);
    keepMillis = Math.min(NodeClock.FOREVER, 2 * rules.rebuildEvery() + 60_000);
  }

  /**
   * Writes those of this node's times that are later than the shared ones, and reads the shared
   * state.
   */
  CompletableFuture<SharedFilterState> poll(Signals own, long now, boolean holdsLock) {
    if (!redis.trusts(stateKey)) {
      return CompletableFuture.failedFuture(RedisFailure.notConnected());
    }
    return redis
        .run(
            POLL,
            stateKey,
            now,
            holdsLock ? node : "",
            keepMillis,
            own.suspendedAt(),
            own.requestedAt(),
            own.rejectedAt())
        .thenApply(
            reply ->
                new SharedFilterState(
                    reply.bytes(0),
                    reply.number(1) == 1,
                    reply.number(2),
                    new Signals(reply.number(3), reply.number(4), reply.number(5))));
  }

  /**
   * Takes the rebuild lock to scan or publish, unless another node has held it since {@code seen}.
   */
  boolean tryLock(SharedFilterState seen, long now, boolean toScan) {
    return runLockScript(
        toScan ? "scan" : "publish", now, seen.attemptedAt(), seen.manifestBytes());
  }

  /** Releases the rebuild lock, and stores the new manifest if this node has published one. */
  void unlock(@Nullable Manifest published, long now) {
    runLockScript("end", now, 0, published == null ? NONE : published.toBytes());
  }

  void putSegment(int index, byte[] segment) {
    redis.run(SEGMENT, segmentKey(index), segment, keepMillis).join();
  }

  byte[] segment(int index) {
    byte[] bytes = redis.get(List.of(new CacheKey(segmentKey(index)))).join().get(0);
    if (bytes == null) {
      throw RedisFailure.notConnected();
    }
    return bytes;
  }

  private boolean runLockScript(String step, long now, long attemptedAt, byte[] manifest) {
    var reply = redis.run(LOCK, stateKey, now, node, keepMillis, step, attemptedAt, manifest);
    return reply.join().number(0) == 1;
  }

  private byte[] segmentKey(int index) {
    return keySpace.own("filter-segment:" + index + ":" + cache);
  }
}
