package io.seawall.internal.load;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.concurrent.AsyncDriver;
import io.seawall.internal.load.KeyRead.Access;
import io.seawall.internal.load.ReadContext.Purpose;
import io.seawall.internal.source.Permit;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lets single reads that miss at the same moment share one query, as in a database's group commit.
 * A miss that finds no query running starts one at once. The misses that arrive meanwhile wait, and
 * the oldest of them leads the next query for all.
 */
public final class LoadMerger<K, V> {
  /** A slow query delays the next one by no more than this. */
  private static final long MAX_DELAY_MILLIS = 50;

  private enum Stage {
    WAITING,
    /** A refresh whose caller has left. Any query may take it along, but it leads none. */
    DETACHED,
    LEADING,
    TAKEN
  }

  private final class Ticket {
    final KeyLoad<K, V> load;
    final CompletableFuture<Void> decided = new CompletableFuture<>();
    Stage stage = Stage.WAITING;

    Ticket(KeyLoad<K, V> load) {
      this.load = load;
    }
  }

  private final BatchLoader<K, V> loader;
  private final SourceLoader<K, V> source;
  private final NodeClock clock;
  private final Set<Ticket> waiting = new LinkedHashSet<>();

  /** The leader that has not taken its keys yet, because it waits for a permit. */
  private @Nullable Ticket nextLeader;

  private int runningQueries;

  public LoadMerger(BatchLoader<K, V> loader, SourceLoader<K, V> source, NodeClock clock) {
    this.loader = loader;
    this.source = source;
    this.clock = clock;
  }

  /**
   * A transaction or another load needs its own thread, and a second attempt may be a bad key's.
   */
  @SuppressWarnings("ReferenceEquality") // Another loader is another query.
  boolean accepts(ReadContext<K, V> context, KeyRead<K, V> miss) {
    return source.settings().mergeLoads()
        && context.loader == loader
        && context.transaction == null
        && context.scope == null
        && context.purpose != Purpose.WARM_UP
        && miss.access() == Access.SHARED
        && !miss.missed();
  }

  /**
   * Gives no result if another caller's query has taken the key. Its flight then has the result.
   */
  CompletableFuture<Map<Flight<V>, Result<V>>> load(ReadContext<K, V> context, KeyLoad<K, V> load) {
    Ticket ticket = new Ticket(load);
    change(() -> waiting.add(ticket));
    boolean hasStaleValue = load.read.staleValueAt(context.startMillis) != null;
    // Nobody waits for a background refresh, so it can wait for its turn.
    boolean background =
        context.purpose == Purpose.REFRESH && context.driver instanceof AsyncDriver;
    CompletableFuture<?> wait =
        background
            ? ticket.decided
            : source
                .waits()
                .awaitLoad(context, ticket.decided, load.flight.createdAt, hasStaleValue);
    // On the read's own thread: a leader that is refused chooses the next, which would recurse.
    return context.driver.after(
        wait,
        waited ->
            switch (endWait(ticket, context.purpose == Purpose.REFRESH)) {
              case LEADING -> lead(context, ticket);
              case WAITING -> source.load(context, List.of(load));
              case TAKEN, DETACHED -> completedFuture(Map.of());
            });
  }

  /** Starts the query that has waited long enough, and drops the refreshes that none has taken. */
  public void tick(long now) {
    List<Ticket> dropped = new ArrayList<>();
    change(
        () -> {
          waiting.stream()
              .filter(ticket -> ticket.stage == Stage.DETACHED && isOverdue(ticket, now))
              .forEach(dropped::add);
          dropped.forEach(waiting::remove);
        });
    dropped.forEach(ticket -> ticket.load.startOver());
  }

  /** Forgets the leaders, which may have been lost. Those who wait load for themselves. */
  public void restart() {
    List<Ticket> released = new ArrayList<>();
    change(
        () -> {
          released.addAll(waiting);
          waiting.clear();
          nextLeader = null;
          runningQueries = 0;
        });
    released.forEach(ticket -> ticket.decided.complete(null));
  }

  private synchronized Stage endWait(Ticket ticket, boolean refresh) {
    if (ticket.stage == Stage.WAITING && refresh) {
      ticket.stage = Stage.DETACHED;
    } else if (ticket.stage == Stage.WAITING) {
      waiting.remove(ticket);
    }
    return ticket.stage;
  }

  private CompletableFuture<Map<Flight<V>, Result<V>>> lead(
      ReadContext<K, V> context, Ticket leader) {
    return source
        .loadMerged(context, leader.load, this::takeWaiting)
        .whenComplete(
            (results, failure) ->
                change(
                    () -> {
                      if (leader.equals(nextLeader)) {
                        nextLeader = null;
                      }
                    }));
  }

  /** Only keys that have the same name on the leader's thread, and so belong to its tenant. */
  private List<KeyLoad<K, V>> takeWaiting(Permit permit) {
    List<Ticket> taken =
        candidates().stream()
            .filter(ticket -> source.keys().encodesAlike(ticket.load.read.key()))
            .limit(loader.batchSize() - 1L)
            .collect(Collectors.toCollection(ArrayList::new));
    change(
        () -> {
          taken.removeIf(ticket -> !waiting.remove(ticket));
          taken.forEach(ticket -> ticket.stage = Stage.TAKEN);
          nextLeader = null;
          runningQueries++;
        });
    // The next query need not wait for this one's fills.
    permit.onEnd(() -> change(() -> runningQueries = Math.max(0, runningQueries - 1)));
    taken.forEach(ticket -> ticket.decided.complete(null));
    return taken.stream().map(ticket -> ticket.load).toList();
  }

  private synchronized List<Ticket> candidates() {
    return waiting.stream().limit(4L * loader.batchSize()).toList();
  }

  /** Makes a change, and then chooses the next leader if a query is due. */
  private void change(Runnable change) {
    Ticket leader;
    synchronized (this) {
      change.run();
      leader =
          nextLeader != null
              ? null
              : waiting.stream()
                  .filter(ticket -> ticket.stage == Stage.WAITING)
                  .findFirst()
                  .orElse(null);
      if (leader == null
          || !(runningQueries == 0
              || waiting.size() >= loader.batchSize()
              || isOverdue(leader, clock.now()))) {
        return;
      }
      waiting.remove(leader);
      leader.stage = Stage.LEADING;
      nextLeader = leader;
    }
    leader.decided.complete(null);
  }

  private boolean isOverdue(Ticket ticket, long now) {
    return now - ticket.load.flight.createdAt >= MAX_DELAY_MILLIS;
  }
}
