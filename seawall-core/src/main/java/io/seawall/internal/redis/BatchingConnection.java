package io.seawall.internal.redis;

import io.lettuce.core.api.StatefulRedisConnection;
import io.seawall.internal.concurrent.SpinWaitPolicy;
import io.seawall.internal.time.NodeClock;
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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One connection, until it fails. Nothing is resent or kept for the next connection: a write that
 * arrives late could replace a newer one.
 *
 * <p>Operations that arrive while a batch is unanswered are queued, and sent together when its
 * reply arrives. So a busy node sends large batches, a single operation is sent at once, and there
 * is no timer. On a slow link, where waiting for the reply would add latency, further batches are
 * sent without waiting.
 */
final class BatchingConnection implements Batch.Connection {
  private static final int WINDOW = 16;

  /**
   * A longer gap delays operations on a slow link, and a much shorter one splits batches on a fast
   * link.
   */
  private static final long SPACING_NANOS = 125_000;

  private static final long MAX_HOLD_NANOS = 1_000_000;

  /** This many keys are worth a write of their own, so Redis can work while callers decode. */
  private static final int FULL_BATCH = 64;

  private static final int BATCH_LIMIT = 512;
  private static final int BACKLOG_LIMIT = 1 << 18;

  /** 20 Mbit/s. Redis cannot answer a large request before all of it has arrived. */
  private static final long SLOWEST_BYTES_PER_MILLI = 2_500;

  private final StatefulRedisConnection<byte[], byte[]> connection;
  private final BiPredicate<RedisOp, RedisFailure> onErrorReply;
  private final Queue<RedisOp> waiting = new ConcurrentLinkedQueue<>();
  private final Queue<Batch> unanswered = new ConcurrentLinkedQueue<>();
  private final AtomicInteger backlog = new AtomicInteger();
  private final AtomicInteger window = new AtomicInteger(WINDOW);
  private final CompletableFuture<RedisFailure> closed = new CompletableFuture<>();

  /** Held while a batch is taken from the queue and written, so that operations stay in order. */
  private final AtomicBoolean sending = new AtomicBoolean();

  /** The thread that has more operations to add, and will flush after them. */
  private final AtomicReference<@Nullable Thread> collecting = new AtomicReference<>();

  final AtomicReference<@Nullable Runnable> beforeNextBatch = new AtomicReference<>();

  /** How many operations were sent a second time. */
  final AtomicInteger resent = new AtomicInteger();

  private final AtomicBoolean holding = new AtomicBoolean();
  private volatile BatchingMode mode = BatchingMode.NONE;

  /** The server's clock, if its scripts have to be told the time. */
  private volatile @Nullable NodeClock clock;

  private long serial;
  private volatile long sentAt;

  /** The last batch sent, until it is answered. */
  private final AtomicReference<@Nullable Batch> latest = new AtomicReference<>();

  /** The thread that writes to the connection, once it has. */
  private volatile @Nullable Thread ioThread;

  private volatile boolean responsive;
  private long silentMillis;

  /**
   * Whether the oldest batch is half way to the timeout. Then no more are sent until all are
   * answered. Otherwise the replies to earlier batches would keep resetting the timeout on a link
   * that is too slow.
   */
  private volatile boolean lagging;

  /** {@code onErrorReply} tells whether it has taken the operation over. */
  BatchingConnection(
      StatefulRedisConnection<byte[], byte[]> connection,
      BiPredicate<RedisOp, RedisFailure> onErrorReply) {
    this.connection = connection;
    this.onErrorReply = onErrorReply;
  }

  void configure(BatchingMode allowed, @Nullable NodeClock clockForScripts) {
    mode = allowed;
    clock = clockForScripts;
  }

  /** Completes with the reason. */
  CompletableFuture<RedisFailure> closed() {
    return closed;
  }

  /** Queues an operation. It is sent at the next {@link #flush}, if not before. */
  void enqueue(RedisOp op) {
    if (backlog.get() >= BACKLOG_LIMIT) {
      op.fail(new RedisFailure("too many commands are waiting"));
      return;
    }
    backlog.addAndGet(op.size());
    waiting.add(op);
  }

  <T> T sendTogether(Supplier<T> operations) {
    if (!collecting.compareAndSet(null, Thread.currentThread())) {
      return operations.get();
    }
    try {
      return operations.get();
    } finally {
      collecting.set(null);
      flush();
    }
  }

  void flush() {
    if (Thread.currentThread().equals(collecting.get())) {
      return;
    }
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
      failAll(closed.join());
    }
  }

  /**
   * Closes the connection if Redis has left a command unanswered and sent nothing for the whole
   * timeout.
   */
  void checkTimeout(long elapsedMillis, long timeoutMillis) {
    silentMillis = responsive || unanswered.isEmpty() ? 0 : silentMillis + elapsedMillis;
    responsive = false;
    Batch oldest = unanswered.peek();
    lagging =
        oldest != null
            && System.nanoTime() - oldest.createdAt
                > TimeUnit.MILLISECONDS.toNanos(timeoutMillis) / 2;
    flush();
    long sendingMillis = oldest == null ? 0 : oldest.bytes() / SLOWEST_BYTES_PER_MILLI;
    if (silentMillis >= timeoutMillis + sendingMillis) {
      close(new RedisFailure("no reply for " + timeoutMillis + " ms"));
    } else if (!connection.isOpen()) {
      close(new RedisFailure("the connection was closed"));
    }
  }

  @Override
  public void close(RedisFailure reason) {
    if (closed.complete(reason)) {
      failAll(reason);
      ConnectionFactory.close(connection);
    }
  }

  @Override
  public void markResponsive() {
    if (!responsive) {
      responsive = true;
    }
  }

  @Override
  public void noteIoThread() {
    if (ioThread == null) {
      ioThread = Thread.currentThread();
    }
  }

  @Override
  public String nextSerial() {
    NodeClock known = clock;
    String number = Long.toString(++serial);
    return known == null ? number : number + "@" + known.toRedis(known.uptime());
  }

  @Override
  public void onErrorReply(RedisOp op, RedisFailure error) {
    if (op instanceof RedisOp.Eval eval && !eval.withSource && error.code().equals("NOSCRIPT")) {
      eval.withSource = true;
      resent.incrementAndGet();
      enqueue(eval);
      flush();
    } else if (op instanceof RedisOp.Stage || !onErrorReply.test(op, error)) {
      // Keys that no longer share a process show that the next connection must be probed anew.
      if (error.isServerUnusable() || (!op.probing && error.code().equals("CROSSSLOT"))) {
        close(error);
      }
      op.fail(error);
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
   * can bypass its own task queue:
   *
   * <pre>
   * caller       sends a put, which waits in the I/O thread's queue ........... the put is written
   * I/O thread          sends the key's invalidation, which is written at once
   * </pre>
   *
   * <p>An operation that has to wait here is sent on the reply to the latest batch, if not before.
   */
  private boolean keepsOrder() {
    Batch before = latest.get();
    Thread writer = ioThread;
    return before == null
        || before.isWritten()
        || (writer != null && !writer.equals(Thread.currentThread()));
  }

  /** Threads that have just got a reply may send again in time for the next batch. */
  private boolean holdsBack() {
    if (!SpinWaitPolicy.hasManyWoken() || System.nanoTime() - sentAt >= MAX_HOLD_NANOS) {
      return false;
    }
    if (!holding.get() && holding.compareAndSet(false, true)) {
      SpinWaitPolicy.afterResuming(
          () -> {
            holding.set(false);
            flush();
          });
    }
    return true;
  }

  private void sendBatch() {
    Runnable last = beforeNextBatch.get() == null ? null : beforeNextBatch.getAndSet(null);
    if (last != null) {
      last.run();
    }
    List<RedisOp> ops = new ArrayList<>();
    int keys = 0;
    for (RedisOp op; keys < BATCH_LIMIT && (op = waiting.poll()) != null; ) {
      keys += op.size();
      // Checked as late as possible, so that whatever supersedes it later is also sent later.
      if (op.isSuperseded()) {
        op.fail(new RedisFailure("a later write superseded it"));
      } else {
        ops.add(op);
      }
    }
    backlog.addAndGet(-keys);
    if (ops.isEmpty()) {
      return;
    }
    Batch batch = new Batch(this, ops, mode);
    window.decrementAndGet();
    sentAt = batch.createdAt;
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

  private void failAll(RedisFailure reason) {
    for (Batch batch; (batch = unanswered.poll()) != null; ) {
      batch.fail(reason);
    }
    for (RedisOp op; (op = waiting.poll()) != null; ) {
      op.fail(reason);
    }
  }
}
