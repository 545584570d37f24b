package io.seawall.internal.store.redis;

import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.LogPosition;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.RedisFailure;
import io.seawall.internal.redis.Reply;
import io.seawall.internal.redis.Script;
import io.seawall.internal.store.ChangeListener;
import io.seawall.internal.time.NodeClock;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Follows the log from this node's position. Runs on the link thread, one poll at a time. */
final class LogReader {
  private static final Script POLL = Scripts.forLog("poll.lua");
  private static final int FIRST_RECORD = 8;

  private final Redis redis;
  private final byte[] key;
  private final long node;
  private final NodeClock clock;
  private final Executor thread;
  private final ChangeListener listener;
  private volatile LogPosition position = new LogPosition(-1, 0);
  private byte[] lastClear = {};
  private volatile Generations generations = Generations.UNKNOWN;
  private volatile long replacedAt = Lifetime.NEVER;

  LogReader(
      Redis redis,
      byte[] key,
      long node,
      NodeClock clock,
      Executor thread,
      ChangeListener listener) {
    this.redis = redis;
    this.key = key;
    this.node = node;
    this.clock = clock;
    this.thread = thread;
    this.listener = listener;
  }

  Generations generations() {
    return generations;
  }

  /** When this node last found that the log had begun anew, without the clears that it held. */
  long replacedAt() {
    return replacedAt;
  }

  LogPosition position() {
    return position;
  }

  /** Reads up to the head, or at least to where it stood when this was called. */
  CompletableFuture<Void> poll() {
    // A log that has gone back in time would bring back generations that were cleared.
    return redis.hasInspected(key)
        ? pollUpTo(Long.MAX_VALUE)
        : CompletableFuture.failedFuture(RedisFailure.notConnected());
  }

  private CompletableFuture<Void> pollUpTo(long goal) {
    long askedAt = clock.uptime();
    return redis
        .run(
            POLL,
            key,
            LogRecord.empty(),
            position.number(),
            Reply.token(position.token()),
            lastClear)
        .thenComposeAsync(
            reply -> {
              clock.observeRedis(reply.number(0), askedAt);
              apply(reply);
              long head = Math.min(goal, reply.number(4));
              return position.number() < head
                  ? pollUpTo(head)
                  : CompletableFuture.completedFuture(null);
            },
            thread);
  }

  /** Reads again what followed a position. False if the log no longer holds all of it. */
  CompletableFuture<Boolean> replay(LogPosition from, Consumer<LogRecord.Change> onChange) {
    return replayUpTo(Long.MAX_VALUE, from, onChange);
  }

  private CompletableFuture<Boolean> replayUpTo(
      long goal, LogPosition from, Consumer<LogRecord.Change> onChange) {
    return redis
        .run(POLL, key, LogRecord.empty(), from.number(), Reply.token(from.token()), "")
        .thenComposeAsync(
            reply -> {
              boolean whole = reply.number(1) == 1;
              for (int i = FIRST_RECORD; i < reply.size(); i++) {
                LogRecord record = LogRecord.of(reply.bytes(i));
                record.changes().forEach(onChange);
                whole &= record.complete();
              }
              long head = Math.min(goal, reply.number(4));
              return whole && reply.number(2) < head
                  ? replayUpTo(head, positionIn(reply), onChange)
                  : CompletableFuture.completedFuture(whole);
            },
            thread);
  }

  private static LogPosition positionIn(Reply reply) {
    return new LogPosition(reply.number(2), reply.tokenAt(3));
  }

  private void apply(Reply reply) {
    boolean contiguous = reply.number(1) == 1;
    if (!contiguous || !Arrays.equals(lastClear, reply.bytes(6))) {
      adopt(Generations.of(reply.tokenAt(5), reply.bytes(7)));
    }
    if (!contiguous) {
      listener.onLogGap();
    }
    for (int i = FIRST_RECORD; i < reply.size(); i++) {
      LogRecord record = LogRecord.of(reply.bytes(i));
      if (record.writer() != node) {
        record
            .changes()
            .forEach(
                change ->
                    listener.onChange(
                        change.cacheId(), new Invalidation.Key(change.fingerprint())));
        if (!record.complete()) {
          listener.onLogGap();
        }
      }
    }
    position = positionIn(reply);
    lastClear = reply.bytes(6);
  }

  /**
   * New generations first, then the local entries: else a read could refill from the old
   * generation.
   */
  private void adopt(Generations next) {
    Generations before = generations;
    if (!before.equals(Generations.UNKNOWN) && before.epoch() != next.epoch()) {
      replacedAt = clock.now();
    }
    generations = next;
    for (long cacheId : next.clears().keySet()) {
      if (next.of(cacheId) != before.of(cacheId)) {
        listener.onChange(cacheId, Invalidation.All.CLEARED);
      }
    }
  }
}
