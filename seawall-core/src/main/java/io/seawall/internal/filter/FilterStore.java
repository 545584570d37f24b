package io.seawall.internal.filter;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Tokens;
import io.seawall.internal.filter.SharedFilterState.Notices;
import io.seawall.internal.key.KeySpace;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.RedisFailure;
import io.seawall.internal.redis.Script;
import io.seawall.internal.time.NodeClock;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One filter's keys in Redis: the board on which the nodes agree, and the segments. */
public final class FilterStore {
  private static final Script LOOK = new Script(FilterStore.class, "board.lua", "look.lua");
  private static final Script TURN = new Script(FilterStore.class, "board.lua", "turn.lua");
  private static final Script SEGMENT = new Script(FilterStore.class, "segment.lua");
  private static final byte[] NONE = {};

  private final Redis redis;
  private final KeySpace keySpace;
  private final String cache;
  private final byte[] board;
  private final long keepMillis;
  private final String node = Long.toHexString(Tokens.next());

  public FilterStore(Redis redis, KeySpace keySpace, String cache, FilterRules rules) {
    this.redis = redis;
    this.keySpace = keySpace;
    this.cache = cache;
    board = keySpace.own("filter:" + cache);
    keepMillis = Math.min(NodeClock.FOREVER, 2 * rules.rebuildEvery() + 60_000);
  }

  /** Posts this node's times where they are later than the board's, and reads the board. */
  CompletableFuture<SharedFilterState> look(Notices own, long now, boolean working) {
    if (!redis.trusts(board)) {
      return CompletableFuture.failedFuture(RedisFailure.notConnected());
    }
    return redis
        .run(
            LOOK,
            board,
            now,
            working ? node : "",
            keepMillis,
            own.suspendedAt(),
            own.requestedAt(),
            own.wantedAt())
        .thenApply(
            reply ->
                new SharedFilterState(
                    reply.bytes(0),
                    reply.number(1) == 1,
                    reply.number(2),
                    new Notices(reply.number(3), reply.number(4), reply.number(5))));
  }

  /** Takes the turn to build or publish, unless another node has had one since {@code seen}. */
  boolean takeTurn(SharedFilterState seen, long now, boolean toScan) {
    return turn(toScan ? "scan" : "publish", now, seen.attemptedAt(), seen.manifestBytes());
  }

  /** Ends this node's turn, with a new manifest if it has published one. */
  void endTurn(@Nullable Manifest published, long now) {
    turn("end", now, 0, published == null ? NONE : published.toBytes());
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

  private boolean turn(String step, long now, long attemptedAt, byte[] manifest) {
    var reply = redis.run(TURN, board, now, node, keepMillis, step, attemptedAt, manifest);
    return reply.join().number(0) == 1;
  }

  private byte[] segmentKey(int index) {
    return keySpace.own("filter-segment:" + index + ":" + cache);
  }
}
