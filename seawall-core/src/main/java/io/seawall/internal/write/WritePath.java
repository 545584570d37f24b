package io.seawall.internal.write;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.coherence.CacheDependencies;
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
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.event.CacheListener;
import io.seawall.internal.event.CacheListener.Event;
import io.seawall.internal.event.Steps;
import io.seawall.internal.filter.KeyAdmission;
import io.seawall.internal.store.PutOrder;
import io.seawall.internal.store.SharedStore;
import io.seawall.spi.StepInterceptor.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one write path: record the write, send it to the shared store, invalidate on this node. The
 * node invalidates when the write is sent, for callers who do not wait, and again when the store
 * has answered. No future from here fails: a write that the store did not take is retried later.
 */
public record WritePath<K, V>(
    Coherence<V> coherence,
    CacheDependencies<K, V> dependencies,
    KeyAdmission<K> admission,
    CacheListener listener,
    Steps steps) {
  private static final int PAGE = 4_096;

  /** An intent for more keys than this names the whole cache, since it is sent at each renewal. */
  public static final int MAX_INTENDED_KEYS = 10_000;

  /** Completes with whether the store has the write, and has told the other nodes. */
  public CompletableFuture<Boolean> write(Write<K, V> write, Executor thread) {
    return steps.forCurrentThread().onRedis(Step.REDIS_WRITE, () -> send(write, thread));
  }

  private CompletableFuture<Boolean> send(Write<K, V> write, Executor thread) {
    if (write instanceof Write.Put<K, V> put) {
      return put(put, thread);
    }
    if (write instanceof Write.Invalidate<K, V> invalidate) {
      return Futures.inSlices(
              invalidate.keys(), PAGE, thread, page -> invalidate(page, thread).thenApply(List::of))
          .thenApply(pages -> !pages.contains(false));
    }
    return clear(thread);
  }

  /** What another node would have to do if this one died before the write. */
  public List<WriteTarget> intended(Write<K, V> write) {
    if (write instanceof Write.Put<K, V> put) {
      return intended(new Write.Invalidate<>(List.of(put.key())));
    }
    return write instanceof Write.Invalidate<K, V> invalidate
            && invalidate.keys().size() <= MAX_INTENDED_KEYS
        ? invalidate.keys().stream().map(key -> coherence.targetOf(key.name())).toList()
        : List.of(coherence.targetOf(null));
  }

  /** Tells the filters of all nodes that a key has an entry now, which no write has stored. */
  public void announce(KeyRef<K> key) {
    if (admission.filter() != null) {
      admission.filter().onInvalidation(new Invalidation.Key(key.fingerprint()));
      store().announce(key.name());
      store().announced(key.name());
    }
  }

  private CompletableFuture<Boolean> invalidate(List<KeyRef<K>> keys, Executor thread) {
    List<KeyWrite> writes = new ArrayList<>(keys.size());
    List<KeyWrite> shared = new ArrayList<>(keys.size());
    for (KeyRef<K> key : keys) {
      KeyWrite write = begin(key);
      writes.add(write);
      if (isShared(key)) {
        shared.add(write);
      }
    }
    var sent = store().invalidateAll(shared.stream().map(write -> write.key).toList());
    writes.forEach(write -> coherence.invalidateLocally(write.invalidation()));
    return afterLog(
        Futures.allTrue(sent),
        shared,
        thread,
        () -> {
          for (int i = 0; i < shared.size(); i++) {
            coherence.endWrite(shared.get(i), sent.get(i).join());
          }
        });
  }

  private CompletableFuture<Boolean> put(Write.Put<K, V> put, Executor thread) {
    if (put.value().entry().dependencies() != null) {
      return putWithStamps(put, thread);
    }
    KeyWrite write = begin(put.key());
    long generation = store().generation();
    boolean overtaken = isOvertaken(put, write);
    return put.isDated()
        ? putInOrder(put, write, generation, overtaken, thread)
        : put(put, write, generation, overtaken, thread);
  }

  /**
   * Such puts of one key are sent in the order in which they began:
   *
   * <pre>
   * first put    asks for its stamps ............................ is superseded, would invalidate
   * second put                         asks for its stamps, stores
   * </pre>
   */
  private CompletableFuture<Boolean> putWithStamps(Write.Put<K, V> put, Executor thread) {
    listener.on(Event.WRITE);
    CompletableFuture<@Nullable Void> handedOver = new CompletableFuture<>();
    KeyWrite write = coherence.beginDelayedWrite(put.key().name(), handedOver);
    // The earlier put never comes if the heap ran out on its way.
    CompletableFuture<Boolean> turn =
        Futures.succeeds(write.earlierSent()).completeOnTimeout(false, 1, TimeUnit.SECONDS);

    return Futures.after(
        dependencies
            .beforePut(put.value(), put.madeSinceNanos(), put.ownClears(), put.lasting())
            .thenCombine(turn, (stamped, ignored) -> stamped),
        thread,
        stamped -> {
          Write.Put<K, V> ready = stamped == null ? put : put.with(stamped);
          long generation = store().generation();
          boolean dropped = stamped == null || write.isSuperseded() || isOvertaken(ready, write);
          var sent = putInOrder(ready, write, generation, dropped, thread);
          handedOver.complete(null);
          return sent;
        });
  }

  /** A later write of the key may be sent between the check of a put and the put itself. */
  private CompletableFuture<Boolean> putInOrder(
      Write.Put<K, V> put, KeyWrite write, long generation, boolean overtaken, Executor thread) {
    var sent = put(put, write, generation, overtaken, thread);
    return !overtaken && write.isSuperseded()
        ? sent.thenCompose(ignored -> invalidate(List.of(put.key()), thread))
        : sent;
  }

  /** Take the generation before asking {@link #isOvertaken}, or a clear could come between them. */
  private CompletableFuture<Boolean> put(
      Write.Put<K, V> put, KeyWrite write, long generation, boolean overtaken, Executor thread) {
    Lifetime lifetime = lifetimeOf(put, write);
    if (!isShared(put.key())) {
      keepLocally(put, lifetime, generation, () -> !overtaken && !write.isSuperseded());
      return completedFuture(true);
    }
    if (overtaken) {
      return end(write, store().invalidate(put.key().name()), thread, acknowledged -> {});
    }
    // A value that the store lacks is not ordered against other nodes' writes, and may be outdated.
    Lifetime shortLifetime = capped(lifetime, write);
    if (!put.value().allows(Cacheability.EVERYWHERE)) {
      return putOnThisNode(
          put, put.lasting() ? lifetime : shortLifetime, write, generation, thread);
    }
    var order =
        new PutOrder(
            generation,
            coherence.racesAfter(write, put.madeSinceNanos()),
            coherence.hasHeardOfWriteSince(write, put.madeSinceNanos()),
            put.lasting(),
            write::isSuperseded);
    // The store decides between racing puts, so the next read takes the value from there.
    return end(
        write,
        store()
            .put(
                put.key().name(),
                put.value().bytes(),
                new Entry<>(put.value().entry(), lifetime),
                order),
        thread,
        acknowledged -> {
          if (!acknowledged) {
            keepLocally(
                put,
                shortLifetime,
                generation,
                () ->
                    !write.isSuperseded()
                        && !coherence.wasWrittenSince(write, put.madeSinceNanos(), false));
          }
        });
  }

  /**
   * Two writers may reach the cache in the opposite order to their commits. The loser must heal.
   */
  private Lifetime lifetimeOf(Write.Put<K, V> put, KeyWrite write) {
    Lifetime full = put.value().entry().lifetime().beginningAt(write.at);
    return put.lasting()
        ? full
        : full.cappedByLagWindow(write.at, coherence.lagWindowEnd(write.previousAt));
  }

  /**
   * Whether the value may be older than another write, so that it must not be stored.
   *
   * <pre>
   * this writer    begins, commits row 1 .......................... would put row 1
   * other writer                       commits row 2, invalidates
   * </pre>
   */
  private boolean isOvertaken(Write.Put<K, V> put, KeyWrite write) {
    long since = put.madeSinceNanos();
    return coherence.wasWrittenSince(write, since, put.value().allows(Cacheability.EVERYWHERE))
        || (put.ownClears().contains(coherence.targetOf(null))
            ? coherence.wasClearedTwiceSince(since)
            : coherence.wasClearedSince(since));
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
  private CompletableFuture<Boolean> putOnThisNode(
      Write.Put<K, V> put, Lifetime lifetime, KeyWrite write, long generation, Executor thread) {
    AtomicBoolean writtenByPeer = new AtomicBoolean();
    InvalidationListener watch =
        invalidation ->
            writtenByPeer.compareAndSet(false, invalidation.covers(put.key().fingerprint()));
    coherence.addPeerListener(watch);
    return end(
            write,
            store().invalidate(put.key().name()),
            thread,
            acknowledged ->
                keepLocally(
                    put, lifetime, generation, () -> !write.isSuperseded() && !writtenByPeer.get()))
        .whenComplete((result, failure) -> coherence.removeListener(watch));
  }

  private CompletableFuture<Boolean> clear(Executor thread) {
    listener.on(Event.WRITE);
    CacheWideWrite clear = coherence.beginClear();
    admission.onClear();
    CompletableFuture<@Nullable Long> sent = store().clear(0, 0).exceptionally(failure -> null);
    coherence.invalidateLocally(Invalidation.All.CLEARED);
    return Futures.after(
        sent,
        thread,
        generation -> {
          coherence.endClear(clear, generation);
          return completedFuture(generation != null);
        });
  }

  private boolean isShared(KeyRef<K> key) {
    return store().isShared() && !key.name().isLocal();
  }

  private KeyWrite begin(KeyRef<K> key) {
    listener.on(Event.WRITE);
    return coherence.beginWrite(key.name());
  }

  private CompletableFuture<Boolean> end(
      KeyWrite write, CompletableFuture<Boolean> sent, Executor thread, Consumer<Boolean> then) {
    coherence.invalidateLocally(write.invalidation());
    return afterLog(
        sent,
        List.of(write),
        thread,
        () -> {
          coherence.endWrite(write, sent.join());
          then.accept(sent.join());
        });
  }

  /**
   * A write waits for the log too. Else a process that exits next would leave old local entries.
   */
  private CompletableFuture<Boolean> afterLog(
      CompletableFuture<Boolean> sent, List<KeyWrite> writes, Executor thread, Runnable end) {
    return Futures.after(
        sent.thenCompose(
            stored ->
                Futures.allTrue(writes.stream().map(write -> store().announced(write.key)).toList())
                    .thenApply(announced -> stored && announced)),
        thread,
        acknowledged -> {
          end.run();
          return completedFuture(acknowledged);
        });
  }

  private SharedStore store() {
    return coherence.store();
  }

  /** The generation changes before another node's clear drops the local entries. */
  private void keepLocally(
      Write.Put<K, V> put, Lifetime lifetime, long generation, BooleanSupplier stillNewest) {
    coherence.replaceLocally(
        put.key(),
        new Entry<>(put.value().entry(), lifetime),
        () ->
            put.value().allows(Cacheability.LOCAL_TIER)
                && store().generation() == generation
                && stillNewest.getAsBoolean());
  }
}
