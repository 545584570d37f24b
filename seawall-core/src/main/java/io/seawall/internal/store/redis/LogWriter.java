package io.seawall.internal.store.redis;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.Tokens;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Reply;
import io.seawall.internal.redis.Script;
import io.seawall.internal.store.redis.LogRecord.Change;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/**
 * Appends this node's changes to the log, by group commit: those that arrive while a record is
 * under way share the next one. Those that Redis did not acknowledge are sent again.
 */
final class LogWriter {
  private static final Script APPEND = Scripts.forLog("append.lua");
  private static final int RECORD_LIMIT = 4_096;
  private static final int BACKLOG_LIMIT = 100_000;

  /** Changes that are sent together. */
  private static final class Group {
    final Set<Change> changes = new LinkedHashSet<>();
    final CompletableFuture<Boolean> acknowledged = new CompletableFuture<>();
    boolean overflowed;

    boolean isEmpty() {
      return changes.isEmpty() && !overflowed;
    }

    boolean mayHold(Change change) {
      return overflowed || changes.contains(change);
    }

    void add(Change change) {
      if (changes.size() >= BACKLOG_LIMIT) {
        changes.clear();
        overflowed = true;
      }
      changes.add(change);
    }
  }

  private final Redis redis;
  private final byte[] key;
  private final long node;
  private Group backlog = new Group();
  private final List<Group> sending = new ArrayList<>();

  /** After a failure the next attempt waits for {@link #retry}, whatever is added meanwhile. */
  private boolean failed;

  private volatile boolean stuck;

  LogWriter(Redis redis, byte[] key, long node) {
    this.redis = redis;
    this.key = key;
    this.node = node;
  }

  /** It is sent with the next {@link #flush} or {@link #retry}. */
  synchronized void add(Change change) {
    backlog.add(change);
  }

  /** Sends what has been added so far, and completes with whether Redis has acknowledged it. */
  CompletableFuture<Boolean> flush() {
    return flush(group -> true);
  }

  /** The same, but it waits only for the records that have this change. */
  CompletableFuture<Boolean> flush(Change change) {
    return flush(group -> group.mayHold(change));
  }

  private CompletableFuture<Boolean> flush(Predicate<Group> awaited) {
    List<CompletableFuture<Boolean>> records = new ArrayList<>(1);
    boolean unsent;
    synchronized (this) {
      for (Group group : sending) {
        if (awaited.test(group)) {
          records.add(group.acknowledged);
        }
      }
      unsent = !backlog.isEmpty() && awaited.test(backlog);
      if (unsent) {
        records.add(failed ? completedFuture(false) : backlog.acknowledged);
      }
    }
    if (unsent) {
      send(false);
    }
    return Futures.allTrue(records);
  }

  /** Sends what has been added so far, even while a record is under way. */
  void sendNow() {
    send(true);
  }

  void retry() {
    synchronized (this) {
      failed = false;
    }
    send(false);
  }

  /** Takes the records that are under way for lost. */
  void restart() {
    List<Group> lost;
    synchronized (this) {
      lost = List.copyOf(sending);
    }
    lost.forEach(group -> sent(group, false));
  }

  /** Roughly how many changes the other nodes have not received yet. */
  synchronized int unsent() {
    return backlog.changes.size() + sending.size() + (backlog.overflowed ? 1 : 0);
  }

  boolean isStuck() {
    return stuck;
  }

  private void send(boolean atOnce) {
    Group group;
    synchronized (this) {
      if ((!atOnce && !sending.isEmpty()) || failed || backlog.isEmpty()) {
        return;
      }
      group = backlog;
      sending.add(group);
      backlog = new Group();
    }
    Futures.succeeds(Futures.attempt(() -> append(group)))
        .thenAccept(acknowledged -> sent(group, acknowledged));
  }

  private CompletableFuture<Void> append(Group group) {
    List<Change> changes = List.copyOf(group.changes);
    List<CompletableFuture<Reply>> records = new ArrayList<>();
    for (int from = 0; from < Math.max(1, changes.size()); from += RECORD_LIMIT) {
      List<Change> part = changes.subList(from, Math.min(from + RECORD_LIMIT, changes.size()));
      var record = new LogRecord(Tokens.next(), node, !group.overflowed, part);
      records.add(redis.run(APPEND, key, (Object) record.toBytes()));
    }
    return Futures.all(records);
  }

  private void sent(Group group, boolean acknowledged) {
    Group behind;
    synchronized (this) {
      if (!sending.remove(group)) {
        return;
      }
      stuck = !acknowledged;
      behind = backlog;
      if (!acknowledged) {
        failed = true;
        backlog = new Group();
        backlog.overflowed = group.overflowed || behind.overflowed;
        group.changes.forEach(backlog::add);
        behind.changes.forEach(backlog::add);
      }
    }
    group.acknowledged.complete(acknowledged);
    if (acknowledged) {
      send(false);
    } else {
      behind.acknowledged.complete(false);
    }
  }
}
