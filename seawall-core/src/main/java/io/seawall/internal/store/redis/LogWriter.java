package io.seawall.internal.store.redis;

import io.seawall.internal.entry.Tokens;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Script;
import io.seawall.internal.store.redis.LogRecord.Change;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Appends this node's changes to the log, one record at a time and with a pause after each. Changes
 * that arrive meanwhile share the next record, and those that Redis did not acknowledge are sent
 * again.
 */
final class LogWriter {
  private static final Script APPEND = Scripts.forLog("append.lua");
  private static final int RECORD_LIMIT = 4_096;
  private static final int BACKLOG_LIMIT = 100_000;

  /** A record costs Redis more than the write that it reports, and every node has to fetch it. */
  private static final long PAUSE_MILLIS = 2;

  private final Redis redis;
  private final ScheduledExecutorService timer;
  private final byte[] key;
  private final long node;
  private final Set<Change> backlog = new LinkedHashSet<>();
  private boolean overflowed;
  private boolean sending;
  private boolean pausing;

  /** After a failure the next attempt waits for {@link #retry}, whatever is added meanwhile. */
  private boolean failed;

  LogWriter(Redis redis, byte[] key, long node, ScheduledExecutorService timer) {
    this.timer = timer;
    this.redis = redis;
    this.key = key;
    this.node = node;
  }

  void add(Change change) {
    synchronized (this) {
      if (backlog.size() >= BACKLOG_LIMIT) {
        backlog.clear();
        overflowed = true;
      }
      backlog.add(change);
    }
    send();
  }

  void retry() {
    synchronized (this) {
      failed = false;
    }
    send();
  }

  /** Forgets the record that is under way. The caller has to repeat its writes. */
  synchronized void restart() {
    sending = false;
    pausing = false;
  }

  /** Roughly how many changes the other nodes have not received yet. */
  synchronized int unsent() {
    return backlog.size() + (sending || overflowed ? 1 : 0);
  }

  private void send() {
    LogRecord record;
    synchronized (this) {
      if (sending || pausing || failed || (backlog.isEmpty() && !overflowed)) {
        return;
      }
      List<Change> changes = backlog.stream().limit(RECORD_LIMIT).toList();
      changes.forEach(backlog::remove);
      record = new LogRecord(Tokens.next(), node, !overflowed, changes);
      overflowed = false;
      sending = true;
    }
    redis
        .run(APPEND, key, (Object) record.toBytes())
        .whenComplete((reply, failure) -> sent(record, failure == null));
  }

  private void sent(LogRecord record, boolean acknowledged) {
    synchronized (this) {
      sending = false;
      pausing = true;
      if (!acknowledged) {
        failed = true;
        backlog.addAll(record.changes());
        overflowed |= !record.complete();
      }
    }
    timer.schedule(this::endPause, PAUSE_MILLIS, TimeUnit.MILLISECONDS);
  }

  private void endPause() {
    synchronized (this) {
      pausing = false;
    }
    send();
  }
}
