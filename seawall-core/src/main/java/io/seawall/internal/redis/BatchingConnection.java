package io.seawall.internal.redis;

import io.lettuce.core.api.StatefulRedisConnection;
import io.seawall.internal.concurrent.SpinWaitPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One connection, for as long as it works. Nothing is resent or kept for the next connection: a
 * write that arrives late could replace a newer one.
 *
 * <p>Orders that arrive while a batch is unanswered queue up, and leave together when its reply
 * comes in. So a busy node sends large batches, a lone order leaves at once, and there is no timer.
 * On a link so slow that waiting for the reply would be felt, further batches follow without it.
 */
final class BatchingConnection implements Batch.Connection {
  private static final int WINDOW = 16;

  /** More keeps orders waiting on a slow link, and much less breaks up batches on a fast one. */
  private static final long SPACING_NANOS = 125_000;

  private static final long LONGEST_HOLD_NANOS = 1_000_000;

  /** This many keys are worth a write of their own, so Redis can work while callers decode. */
  private static final int FULL_BATCH = 64;

  private static final int BATCH_LIMIT = 512;
  private static final int BACKLOG_LIMIT = 1 << 18;

  private final StatefulRedisConnection<byte[], byte[]> connection;
  private final BatchingMode gathering;
  private final BiPredicate<RedisOp, RedisFailure> redirect;
  private final Queue<RedisOp> waiting = new ConcurrentLinkedQueue<>();
  private final Queue<Batch> unanswered = new ConcurrentLinkedQueue<>();
  private final AtomicInteger backlog = new AtomicInteger();
  private final AtomicInteger window = new AtomicInteger(WINDOW);
  private final CompletableFuture<RedisFailure> closed = new CompletableFuture<>();

  /** Held while a batch is taken from the queue and written, so that orders keep their order. */
  private final AtomicBoolean sending = new AtomicBoolean();

  private final AtomicBoolean holding = new AtomicBoolean();
  private long serial;
  private volatile long sentAt;

  /** The last batch sent, until it is answered. */
  private final AtomicReference<@Nullable Batch> latest = new AtomicReference<>();

  /** The thread that writes to the connection, once it has. */
  private volatile @Nullable Thread ioThread;

  private volatile boolean heard;
  private long silentMillis;

  /**
   * Whether the oldest batch is half way to the timeout. Then no more follow until all are
   * answered. Else the replies to earlier batches would keep a link that is too slow from ever
   * being silent.
   */
  private volatile boolean lagging;

  /** {@code redirect} may take over an order that the server refused. */
  BatchingConnection(
      StatefulRedisConnection<byte[], byte[]> connection,
      BatchingMode gathering,
      BiPredicate<RedisOp, RedisFailure> redirect) {
    this.connection = connection;
    this.gathering = gathering;
    this.redirect = redirect;
  }

  /** Completes with the reason. */
  CompletableFuture<RedisFailure> closed() {
    return closed;
  }

  /** Queues an order. It leaves at the next {@link #flush}, if not before. */
  void enqueue(RedisOp order) {
    if (backlog.get() >= BACKLOG_LIMIT) {
      order.fail(new RedisFailure("too many commands are waiting"));
      return;
    }
    backlog.addAndGet(order.size());
    waiting.add(order);
  }

  void flush() {
    while (!closed.isDone()
        && !waiting.isEmpty()
        && maySend()
        && keepsOrder()
        && !holdsBack()
        && sending.compareAndSet(false, true)) {
      try {
        if (keepsOrder()) {
          sendBatch();
        }
      } finally {
        sending.set(false);
      }
    }
    if (closed.isDone()) {
      failEverything(closed.join());
    }
  }

  /** Closes the connection if Redis has owed a reply and said nothing for the whole timeout. */
  void watch(long elapsedMillis, long timeoutMillis) {
    silentMillis = heard || unanswered.isEmpty() ? 0 : silentMillis + elapsedMillis;
    heard = false;
    Batch oldest = unanswered.peek();
    lagging =
        oldest != null
            && System.nanoTime() - oldest.madeAt > TimeUnit.MILLISECONDS.toNanos(timeoutMillis) / 2;
    flush();
    if (silentMillis >= timeoutMillis) {
      close(new RedisFailure("no reply for " + timeoutMillis + " ms"));
    } else if (!connection.isOpen()) {
      close(new RedisFailure("the connection was closed"));
    }
  }

  @Override
  public void close(RedisFailure reason) {
    if (closed.complete(reason)) {
      failEverything(reason);
      ConnectionFactory.close(connection);
    }
  }

  @Override
  public void markResponsive() {
    if (!heard) {
      heard = true;
    }
  }

  @Override
  public void noteIoThread() {
    if (ioThread == null) {
      ioThread = Thread.currentThread();
    }
  }

  @Override
  public long nextSerial() {
    return ++serial;
  }

  @Override
  public void onErrorReply(RedisOp order, RedisFailure error) {
    if (order instanceof RedisOp.Eval run && !run.withSource && error.code().equals("NOSCRIPT")) {
      run.withSource = true;
      enqueue(run);
      flush();
    } else if (!redirect.test(order, error)) {
      if (error.serverIsUnfit()) {
        close(error);
      }
      order.fail(error);
    }
  }

  private boolean maySend() {
    int free = window.get();
    return free == WINDOW
        || (free > 0
            && !lagging
            && (backlog.get() >= FULL_BATCH || System.nanoTime() - sentAt >= SPACING_NANOS));
  }

  /**
   * Whether a batch that this thread sends now is sure to follow the latest. Only the I/O thread
   * can jump its own queue:
   *
   * <pre>
   * caller       sends a put, which waits in the I/O thread's queue ........... the put is written
   * I/O thread          sends the key's invalidation, which is written at once
   * </pre>
   *
   * <p>What has to wait here leaves with the reply to the latest batch, if not before.
   */
  private boolean keepsOrder() {
    Batch before = latest.get();
    Thread writer = ioThread;
    return before == null
        || before.isWritten()
        || (writer != null && !writer.equals(Thread.currentThread()));
  }

  /** Those who have just been answered may be back in time for the next batch. */
  private boolean holdsBack() {
    if (!SpinWaitPolicy.isStirring() || System.nanoTime() - sentAt >= LONGEST_HOLD_NANOS) {
      return false;
    }
    if (!holding.get() && holding.compareAndSet(false, true)) {
      SpinWaitPolicy.onceCalm(
          () -> {
            holding.set(false);
            flush();
          });
    }
    return true;
  }

  private void sendBatch() {
    List<RedisOp> orders = new ArrayList<>();
    int keys = 0;
    for (RedisOp order; keys < BATCH_LIMIT && (order = waiting.poll()) != null; ) {
      keys += order.size();
      // Asked no sooner than now, so that whatever supersedes it later is also sent later.
      if (order.isOvertaken()) {
        order.fail(new RedisFailure("a later write overtook it"));
      } else {
        orders.add(order);
      }
    }
    backlog.addAndGet(-keys);
    if (orders.isEmpty()) {
      return;
    }
    Batch batch = new Batch(this, orders, gathering);
    window.decrementAndGet();
    sentAt = batch.madeAt;
    unanswered.add(batch);
    latest.set(batch);
    batch.handled().whenComplete((result, failure) -> answered(batch));
    try {
      if (batch.commands().size() == 1) {
        // Lettuce then writes and flushes in one task, where a collection wakes its thread twice.
        connection.dispatch(batch.commands().get(0));
      } else {
        connection.dispatch(batch.commands());
      }
    } catch (RuntimeException e) {
      close(RedisFailure.of(e));
    }
  }

  private void answered(Batch batch) {
    markResponsive();
    unanswered.remove(batch);
    latest.compareAndSet(batch, null);
    window.incrementAndGet();
    if (!closed.isDone()) {
      flush();
    }
  }

  private void failEverything(RedisFailure reason) {
    for (Batch batch; (batch = unanswered.poll()) != null; ) {
      batch.fail(reason);
    }
    for (RedisOp order; (order = waiting.poll()) != null; ) {
      order.fail(reason);
    }
  }
}
