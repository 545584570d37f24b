package io.seawall.internal.store.redis;

import io.seawall.internal.entry.LogPosition;
import io.seawall.internal.entry.Tokens;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Reply;
import io.seawall.internal.redis.Script;
import io.seawall.internal.redis.Subscription;
import io.seawall.internal.store.ChangeListener;
import io.seawall.internal.store.SharedStore;
import io.seawall.internal.time.NodeClock;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The capped log through which the nodes of a namespace learn of each other's writes. Pub/sub loses
 * messages silently, so nodes poll the log, and a message only makes them poll sooner.
 */
public final class ChangeLog {
  private static final Script CLEAR = Scripts.forLog("clear.lua");
  private static final Script RESET = Scripts.forLog("reset.lua");
  private static final long SUBSCRIBED_POLL_MILLIS = 100;
  private static final long UNSUBSCRIBED_POLL_MILLIS = 10;

  /** A little more than the interval within which {@code log.lua} notifies only once. */
  private static final long FOLLOW_UP_MILLIS = 5;

  private final Redis redis;
  private final byte[] key;
  private final NodeClock clock;
  private final ScheduledExecutorService thread;
  private final LogWriter writer;
  private final LogReader reader;
  private final Subscription subscription;

  /** Whoever waits for a poll that has not been sent yet. */
  private final AtomicReference<@Nullable CompletableFuture<Void>> wanted = new AtomicReference<>();

  private boolean polling;
  private boolean followingUp;
  private long polledAt;
  private volatile long caughtUpAt = -NodeClock.FOREVER;

  public ChangeLog(
      Redis redis,
      byte[] key,
      NodeClock clock,
      ScheduledExecutorService thread,
      ChangeListener listener) {
    long node = Tokens.next();
    this.redis = redis;
    this.key = key;
    this.clock = clock;
    this.thread = thread;
    writer = new LogWriter(redis, key, node);
    reader = new LogReader(redis, key, node, clock, thread, listener);
    subscription = redis.subscribe(key, this::catchUp);
  }

  /** Completes once the listener has received all that was in the log when this was called. */
  public CompletableFuture<Void> catchUp() {
    CompletableFuture<Void> mine = new CompletableFuture<>();
    CompletableFuture<Void> shared = wanted.compareAndExchange(null, mine);
    if (shared != null) {
      return shared;
    }
    thread.execute(this::pollIfWanted);
    return mine;
  }

  /**
   * See {@link SharedStore#clear}. {@code onReply} gets the generation, and the last clear before
   * the call.
   */
  CompletableFuture<Long> clear(
      long cacheId, long ageMillis, long sufficient, BiConsumer<Long, Generations.Clear> onReply) {
    return redis
        .run(
            CLEAR, key, LogRecord.empty(), Reply.token(cacheId), ageMillis, Reply.token(sufficient))
        .thenCompose(
            reply -> {
              onReply.accept(
                  reply.tokenAt(0), new Generations.Clear(reply.tokenAt(1), reply.number(2)));
              return catchUp().thenApply(ignored -> reply.tokenAt(0));
            });
  }

  /** Clears every cache in the namespace, once for each cause. */
  CompletableFuture<Reply> reset(byte[] cause) {
    return redis.run(RESET, key, LogRecord.empty(), cause);
  }

  /** Link thread only. */
  public void maintain() {
    long interval = subscription.isLive() ? SUBSCRIBED_POLL_MILLIS : UNSUBSCRIBED_POLL_MILLIS;
    if (!polling && clock.uptime() - polledAt >= interval) {
      writer.retry();
      catchUp();
    }
  }

  /** Forgets the commands that are under way, whose replies may be lost. Link thread only. */
  public void restart() {
    polling = false;
    followingUp = false;
    writer.restart();
    pollIfWanted();
  }

  /** Milliseconds since this node was last sure to know of every change. */
  public long lag() {
    return clock.uptime() - caughtUpAt;
  }

  public boolean isSubscribed() {
    return subscription.isLive();
  }

  public int unannounced() {
    return writer.unsent();
  }

  /** Whether the last attempt to announce changes failed. */
  public boolean isAnnouncementStuck() {
    return writer.isStuck();
  }

  /** The listener has received everything up to here. */
  public LogPosition position() {
    return reader.position();
  }

  /**
   * Replays a cache's changes from an earlier position up to the head, this node's own among them.
   * Completes with false if the log no longer holds them all.
   */
  public CompletableFuture<Boolean> replay(long cacheId, LogPosition from, LongConsumer onChange) {
    return reader.replay(
        from,
        change -> {
          if (change.cacheId() == cacheId) {
            onChange.accept(change.fingerprint());
          }
        });
  }

  public long generationOf(long cacheId) {
    return generations().of(cacheId);
  }

  Generations generations() {
    return reader.generations();
  }

  /** See {@link LogReader#replacedAt}. */
  long replacedAt() {
    return reader.replacedAt();
  }

  /** See {@link SharedStore#announced}. */
  CompletableFuture<Boolean> announced(long cacheId, long fingerprint) {
    return writer.flush(new LogRecord.Change(cacheId, fingerprint));
  }

  /** See {@link LogWriter#sendNow}. */
  void sendNow() {
    writer.sendNow();
  }

  /** Like {@link #announced(long, long)}, for all changes so far. */
  CompletableFuture<Boolean> announced() {
    return writer.flush();
  }

  /** It is sent with the next {@link #announced} or poll. */
  void announce(long cacheId, long fingerprint) {
    writer.add(new LogRecord.Change(cacheId, fingerprint));
  }

  private void pollIfWanted() {
    CompletableFuture<Void> waiting = polling ? null : wanted.getAndSet(null);
    if (waiting == null) {
      return;
    }
    polling = true;
    polledAt = clock.uptime();
    LogPosition before = reader.position();
    reader
        .poll()
        .whenCompleteAsync(
            (result, failure) -> {
              polling = false;
              if (failure != null) {
                waiting.completeExceptionally(failure);
              } else {
                caughtUpAt = polledAt;
                writer.retry();
                followUp(!reader.position().equals(before));
                waiting.complete(null);
              }
              pollIfWanted();
            },
            thread);
  }

  /** The log sends no second notification for a record that closely follows another. */
  private void followUp(boolean changed) {
    if (changed && !followingUp) {
      followingUp = true;
      Runnable pollAgain =
          () -> {
            followingUp = false;
            catchUp();
          };
      thread.schedule(pollAgain, FOLLOW_UP_MILLIS, TimeUnit.MILLISECONDS);
    }
  }
}
