package io.seawall.soak;

import io.seawall.GuardedCache;
import io.seawall.soak.Event.Verb;
import io.seawall.soak.Event.Write;
import io.seawall.spi.IntegratedCache;
import io.seawall.spi.WriteIntent;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One write: it commits new versions of rows, tells their cache, and records when. */
final class Change {
  private final Node node;
  private final Subject subject;
  private final GuardedCache<Integer, Database.Row> cache;
  private final Verb verb;
  private final Set<Integer> rows;
  private final long stall;
  private final Map<Integer, Long> versions = new HashMap<>();
  private long start = Time.now();
  private long committed = Time.NEVER;

  /** The writer waits for {@code stall} between its commit and its word to the cache. */
  Change(Node node, Subject subject, Verb verb, Set<Integer> rows, long stall) {
    this.node = node;
    this.subject = subject;
    this.verb = verb;
    this.rows = rows;
    this.stall = stall;
    cache = node.cache(subject);
  }

  void make() {
    boolean acknowledged =
        switch (verb) {
          case WRITE -> write();
          case DATED_PUT -> datedPut();
          case TRANSACTION -> inTransaction();
          case INVALIDATE, PUT, CLEAR -> withoutIntent();
        };
    record(Time.now(), acknowledged);
    node.calls.increment();
  }

  private boolean write() {
    return subject == Subject.TAGGED
        ? node.seawall.writeTags(tagsOf(rows), this::updateAndCommit)
        : cache.writeAll(rows, this::updateAndCommit);
  }

  /** As Spring's {@code @CachePut} does it. */
  private boolean datedPut() {
    var integrated = (IntegratedCache<Integer, Database.Row>) cache;
    try (WriteIntent intent = integrated.intend(rows)) {
      intent.recorded().join();
      updateAndCommit();
      for (int row : rows) {
        integrated.putLasting(row, valueOf(row), () -> Duration.ofNanos(Time.now() - start));
      }
    }
    return node.hasSentAll();
  }

  /** Puts the rows with an odd version, and invalidates the others. */
  private boolean inTransaction() {
    Transaction.run(
        () -> {
          update();
          versions.forEach(
              (row, version) -> {
                if (version % 2 == 1) {
                  cache.put(row, valueOf(row));
                } else {
                  invalidate(Set.of(row));
                }
              });
        },
        this::commit);
    return node.hasSentAll();
  }

  private boolean withoutIntent() {
    updateAndCommit();
    start = Time.now();
    if (verb == Verb.PUT) {
      record(Time.NEVER, false);
      int row = rows.iterator().next();
      return cache.put(row, valueOf(row));
    }
    return verb == Verb.CLEAR ? cache.clear() : invalidate(rows);
  }

  private boolean invalidate(Set<Integer> keys) {
    return subject == Subject.TAGGED
        ? node.seawall.invalidateTags(tagsOf(keys))
        : cache.invalidateAll(keys);
  }

  private static List<String> tagsOf(Set<Integer> keys) {
    return keys.stream().map(Subject::tagOf).toList();
  }

  private void updateAndCommit() {
    update();
    commit();
  }

  private void update() {
    rows.forEach(row -> versions.put(row, node.database.commit(subject, row)));
  }

  /** From here on the fleet owes the new versions, whatever becomes of this node. */
  private void commit() {
    if (verb.hasIntent() || !node.usesIntents) {
      committed = Time.now() + stall;
      try {
        record(Time.NEVER, false);
      } catch (OutOfMemoryError full) {
        // A change that threw would count as rolled back. An unrecorded one is merely not checked.
      }
    }
    Time.sleep(stall);
  }

  private Database.@Nullable Row valueOf(int row) {
    return Database.at(subject, row, Objects.requireNonNull(versions.get(row)));
  }

  private void record(long end, boolean acknowledged) {
    versions.forEach(
        (row, version) ->
            node.recorder.record(
                new Write(
                    node.id, start, end, subject, row, version, verb, committed, acknowledged)));
  }
}
