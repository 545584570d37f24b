package io.seawall.internal.callers;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.redis.Reply;
import io.seawall.internal.time.NodeClock;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A script that runs periodically, never twice at once. Its replies are processed by the thread
 * that calls {@link #maintain}, which keeps that work off the I/O threads.
 */
abstract class SyncTask {
  static final long INTERVAL_MILLIS = 100;

  private @Nullable CompletableFuture<Reply> pending;
  private long dueAt = -NodeClock.FOREVER;

  abstract CompletableFuture<Reply> send();

  /** Tells whether there is more to fetch at once. */
  abstract boolean receive(Reply reply);

  final void maintain(long uptime) {
    CompletableFuture<Reply> last = pending;
    if (last != null && !last.isDone()) {
      return;
    }
    pending = null;
    boolean more = last != null && !last.isCompletedExceptionally() && receive(last.join());
    if (more || uptime >= dueAt) {
      dueAt = uptime + INTERVAL_MILLIS;
      pending = Futures.watched(send());
    }
  }
}
