package io.seawall.internal.store.redis;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.concurrent.PeriodicTask;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.LogPosition;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps the tombstones of keys that had no entry from evicting real entries. Beyond the budget such
 * a key gets none, and is invalidated once more when its lag window ends: a delayed double delete.
 * That removes whatever a tombstone would have limited or refused.
 */
public final class TombstoneBudget {
  /** About what a tombstone takes in Redis, with its key and its expiry. */
  private static final int TOMBSTONE_BYTES = 200;

  /** How long a tombstone stays under the default {@code sourceLag}. */
  private static final long WINDOW_MILLIS = 10_000;

  /** By then the other nodes have the write from the log, and need no tombstone to refuse a put. */
  private static final long MIN_DELAY_MILLIS = LogPosition.MAX_LAG_MILLIS;

  private static final int MAX_REPEATS = 200_000;
  private static final int PAGE = 2_048;

  private record Repeat(WriteTarget write, long writtenAt, long dueAt) {}

  private final EntryCommands commands;
  private final NodeClock clock;
  private final Executor thread;
  private final Map<CacheKey, Repeat> repeats = new ConcurrentHashMap<>();
  private final AtomicLong used = new AtomicLong();
  private final PeriodicTask task = new PeriodicTask();
  private volatile long allowed = Long.MAX_VALUE;
  private long windowStart;

  /** {@code thread} is the link thread. */
  public TombstoneBudget(EntryCommands commands, Executor thread) {
    this.commands = commands;
    this.thread = thread;
    clock = commands.clock();
  }

  /** Gives the fleet an eighth of a server's free memory, and at least 1% of its limit. */
  public void resize(long memoryUsed, long memoryLimit, int nodes) {
    long bytes = Math.max(memoryLimit / 100, (memoryLimit - memoryUsed) / 8);
    allowed = memoryLimit == 0 ? Long.MAX_VALUE : bytes / TOMBSTONE_BYTES / nodes;
  }

  /** Removes the entry. The future fails if Redis did not take that. */
  CompletableFuture<?> remove(long cacheId, long sourceLag, CacheKey key) {
    if (used.incrementAndGet() <= allowed || repeats.size() >= MAX_REPEATS) {
      return commands.remove(cacheId, sourceLag, key, true);
    }
    var repeat =
        new Repeat(
            new WriteTarget(cacheId, sourceLag, key),
            commands.now(),
            clock.now() + Math.max(sourceLag, MIN_DELAY_MILLIS));
    repeats.put(key, repeat);
    return commands
        .remove(cacheId, sourceLag, key, false)
        .thenApply(tombstone -> tombstone && repeats.remove(key, repeat));
  }

  /** This node is about to put a value, which it has compared with its own earlier writes. */
  void onPut(CacheKey key) {
    repeats.remove(key);
  }

  /** A node that is closing cannot wait, and leaves tombstones after all. Link thread only. */
  public void maintain(long uptime, boolean closing) {
    if (uptime - windowStart >= WINDOW_MILLIS) {
      windowStart = uptime;
      used.set(0);
    }
    if (!repeats.isEmpty()) {
      task.runEvery(
          closing ? 0 : 100, uptime, () -> repeatDue(repeats.entrySet().iterator(), closing));
    }
  }

  public int unsentRepeats() {
    return repeats.size();
  }

  private CompletableFuture<Void> repeatDue(
      Iterator<Map.Entry<CacheKey, Repeat>> rest, boolean closing) {
    List<CompletableFuture<?>> page = new ArrayList<>();
    long now = clock.now();
    while (rest.hasNext() && page.size() < PAGE) {
      Map.Entry<CacheKey, Repeat> next = rest.next();
      Repeat repeat = next.getValue();
      boolean due = now >= repeat.dueAt();
      if (due || closing) {

        page.add(
            commands
                .repair(repeat.write(), repeat.writtenAt(), !due, thread)
                .thenApply(made -> made && repeats.remove(next.getKey(), repeat)));
      }
    }
    return Futures.all(page)
        .thenComposeAsync(
            ignored -> rest.hasNext() ? repeatDue(rest, closing) : Futures.done(), thread);
  }
}
