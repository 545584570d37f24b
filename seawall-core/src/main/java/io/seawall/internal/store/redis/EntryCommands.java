package io.seawall.internal.store.redis;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Reply;
import io.seawall.internal.redis.Script;
import io.seawall.internal.store.ChangeListener;
import io.seawall.internal.time.NodeClock;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Runs the scripts that change an entry, of any cache. */
public record EntryCommands(Redis redis, ChangeLog log, ChangeListener thisNode, NodeClock clock) {
  // Never sent as one command with a put: a full Redis takes invalidations but no puts.
  private static final Script INVALIDATE = Scripts.forEntries("invalidate.lua");

  CompletableFuture<Reply> run(Script script, CacheKey key, Object... own) {
    return redis.run(script, key.bytes(), arguments(key, now(), own));
  }

  static Object[] arguments(CacheKey key, long now, Object... own) {
    Object[] arguments = new Object[own.length + 2];
    arguments[0] = Reply.token(key.fingerprint());
    arguments[1] = now;
    System.arraycopy(own, 0, arguments, 2, own.length);
    return arguments;
  }

  /** The time on Redis's clock. */
  long now() {
    return clock.toRedis(clock.now());
  }

  /** Removes the entry, and completes with whether a tombstone is left. It tells no node. */
  CompletableFuture<Boolean> remove(
      long cacheId, long sourceLag, CacheKey key, boolean alwaysTombstone) {
    return remove(new WriteTarget(cacheId, sourceLag, key), now(), alwaysTombstone, false);
  }

  private CompletableFuture<Boolean> remove(
      WriteTarget write, long writtenAt, boolean alwaysTombstone, boolean repair) {
    CacheKey key = requireNonNull(write.key());
    long lag = write.sourceLag();
    return redis
        .run(
            INVALIDATE,
            key.bytes(),
            arguments(key, writtenAt, lag, alwaysTombstone ? 1 : 0, repair ? 1 : 0))
        .thenApply(
            reply -> {
              long earlierWindowEnd = reply.number(1);
              if (earlierWindowEnd != 0) {
                thisNode.onReplacedWrite(
                    write.cacheId(), key.fingerprint(), clock.fromRedis(earlierWindowEnd - lag));
              }
              return reply.number(0) == 1;
            });
  }

  /**
   * Makes a write that no caller is waiting for, and tells all nodes. False if Redis did not take
   * it.
   *
   * @param writtenAt when its lag window begins, on Redis's clock
   */
  CompletableFuture<Boolean> repair(
      WriteTarget write, long writtenAt, boolean alwaysTombstone, Executor thread) {
    CacheKey key = write.key();
    if (key == null) {
      return Futures.succeeds(log.clear(write.cacheId(), 0, 0, (generation, previous) -> {}));
    }
    if (!redis.trusts(key.bytes())) {
      return completedFuture(false);
    }
    return Futures.succeeds(
        remove(write, writtenAt, alwaysTombstone, true)
            .thenRunAsync(
                () -> {
                  thisNode.onChange(write.cacheId(), new Invalidation.Key(key.fingerprint()));
                  log.announce(write.cacheId(), key.fingerprint());
                },
                thread));
  }
}
