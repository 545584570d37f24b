package io.seawall.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.coherence.Coherence;
import io.seawall.internal.coherence.RecentWrites.CacheWideWrite;
import io.seawall.internal.coherence.RecentWrites.KeyWrite;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.EncodedEntry.Cacheability;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.entry.InvalidationListener;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.event.CacheListener;
import io.seawall.internal.event.CacheListener.Event;
import io.seawall.internal.filter.KeyAdmission;
import io.seawall.internal.store.SharedStore;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one write path: record the write, send it to the shared store, invalidate on this node. The
 * node invalidates when the write is sent, for callers who do not wait, and again when the store
 * has answered. No future from here fails: a write that the store did not take is retried later.
 */
public record WritePath<K, V>(
    Coherence<V> coherence, SharedStore store, KeyAdmission<K> admission, CacheListener listener) {
  private static final int PAGE = 4_096;

  public CompletableFuture<Void> write(Write<K, V> write, Executor thread) {
    if (write instanceof Write.Put<K, V> put) {
      return put(put, thread);
    }
    if (write instanceof Write.Invalidate<K, V> invalidate) {
      return Futures.inSlices(invalidate.keys(), PAGE, thread, page -> invalidate(page, thread))
          .thenAccept(writes -> {});
    }
    return clear(thread);
  }

  /** Tells the filters of all nodes that a key has an entry now, which no write has stored. */
  public void announce(KeyRef<K> key) {
    if (admission.filter() != null) {
      admission.filter().onInvalidation(new Invalidation.Key(key.fingerprint()));
      store.announce(key.name());
    }
  }

  /**
   * Call it before the caller's own clear, and apply the result to its put afterwards. The put then
   * ignores that clear, unless it would so overlook another.
   */
  public Supplier<Write.Put<K, V>> afterOwnClear(Write.Put<K, V> put, NodeClock clock) {
    boolean raced = coherence.wasClearedSince(put.madeSince());
    return () -> raced ? put : put.afterOwnClear(clock.now());
  }

  private CompletableFuture<List<KeyWrite>> invalidate(List<KeyRef<K>> keys, Executor thread) {
    List<KeyWrite> writes = new ArrayList<>(keys.size());
    List<CompletableFuture<Boolean>> sent = new ArrayList<>(keys.size());
    for (KeyRef<K> key : keys) {
      KeyWrite write = begin(key);
      if (isShared(key)) {
        writes.add(write);
        sent.add(store.invalidate(key.name()));
      }
      coherence.invalidateLocally(write.invalidation());
    }
    return Futures.after(
        Futures.all(sent),
        thread,
        ignored -> {
          for (int i = 0; i < writes.size(); i++) {
            coherence.endWrite(writes.get(i), sent.get(i).join());
          }
          return completedFuture(writes);
        });
  }

  private CompletableFuture<Void> put(Write.Put<K, V> put, Executor thread) {
    KeyWrite write = begin(put.key());
    Lifetime lifetime = lifetimeOf(put, write);
    if (!isShared(put.key())) {
      keepLocally(put, lifetime, () -> !write.isSuperseded());
      return Futures.done();
    }
    // A value that the store lacks is not ordered against other nodes' writes, and may be outdated.
    Lifetime shortLifetime = capped(lifetime, write);
    if (!put.value().allows(Cacheability.EVERYWHERE)) {
      return putOnThisNode(put, put.lasting() ? lifetime : shortLifetime, write, thread);
    }
    long racesWith = put.lasting() ? coherence.racesAfter(write, put.madeSince()) : Lifetime.NEVER;
    var sent =
        store.put(put.key().name(), put.value().bytes(), lifetime, racesWith, write::isSuperseded);
    // The store decides between racing puts, so the next read takes the value from there.
    return end(
        write,
        sent,
        thread,
        acknowledged -> {
          if (!acknowledged) {
            keepLocally(put, shortLifetime, () -> !write.isSuperseded());
          }
        });
  }

  /**
   * Two writers may reach the cache in the opposite order to their commits. The loser must heal.
   */
  private Lifetime lifetimeOf(Write.Put<K, V> put, KeyWrite write) {
    Lifetime full = put.value().entry().lifetime().beginningAt(write.at);
    if (!put.lasting()) {
      return full.cappedByLagWindow(write.at, coherence.lagWindowEnd(write.previousAt));
    }
    boolean storeChecks = put.value().allows(Cacheability.EVERYWHERE);
    boolean overtaken =
        coherence.wasWrittenSince(write, put.madeSince(), storeChecks)
            || coherence.wasClearedSince(Math.max(put.madeSince(), put.ownClearAt()));
    return overtaken ? capped(full, write) : full;
  }

  private Lifetime capped(Lifetime lifetime, KeyWrite write) {
    return lifetime.cappedByLagWindow(Lifetime.NEVER, write.at + coherence.sourceLag());
  }

  /**
   * Invalidates the key everywhere, and keeps the value here. The listener prevents this race:
   *
   * <pre>
   * this node    invalidates ........... receives the other write, has no entry to drop ... stores
   * other node               writes the key
   * </pre>
   */
  private CompletableFuture<Void> putOnThisNode(
      Write.Put<K, V> put, Lifetime lifetime, KeyWrite write, Executor thread) {
    AtomicBoolean writtenByPeer = new AtomicBoolean();
    InvalidationListener watch =
        invalidation ->
            writtenByPeer.compareAndSet(false, invalidation.covers(put.key().fingerprint()));
    coherence.addPeerListener(watch);
    return end(
            write,
            store.invalidate(put.key().name()),
            thread,
            acknowledged ->
                keepLocally(put, lifetime, () -> !write.isSuperseded() && !writtenByPeer.get()))
        .whenComplete((result, failure) -> coherence.removeListener(watch));
  }

  private CompletableFuture<Void> clear(Executor thread) {
    listener.on(Event.WRITE);
    CacheWideWrite clear = coherence.beginClear();
    admission.onClear();
    CompletableFuture<@Nullable Long> sent = store.clear(0, 0).exceptionally(failure -> null);
    coherence.invalidateLocally(Invalidation.All.CLEARED);
    return Futures.after(
        sent,
        thread,
        generation -> {
          coherence.endClear(clear, generation);
          return Futures.done();
        });
  }

  private boolean isShared(KeyRef<K> key) {
    return store.isShared() && !key.name().isLocal();
  }

  private KeyWrite begin(KeyRef<K> key) {
    listener.on(Event.WRITE);
    return coherence.beginWrite(key.name());
  }

  private CompletableFuture<Void> end(
      KeyWrite write, CompletableFuture<Boolean> sent, Executor thread, Consumer<Boolean> then) {
    coherence.invalidateLocally(write.invalidation());
    return Futures.after(
        sent,
        thread,
        acknowledged -> {
          coherence.endWrite(write, acknowledged);
          then.accept(acknowledged);
          return Futures.done();
        });
  }

  private void keepLocally(Write.Put<K, V> put, Lifetime lifetime, BooleanSupplier stillNewest) {
    coherence.replaceLocally(
        put.key(),
        new Entry<>(put.value().entry(), lifetime),
        () -> put.value().allows(Cacheability.LOCAL_TIER) && stillNewest.getAsBoolean());
  }
}
