package io.seawall.internal.local;

import io.seawall.internal.concurrent.NoInline;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.entry.KeyRef;
import io.seawall.internal.event.CacheListener;
import io.seawall.internal.event.CacheListener.Event;
import io.seawall.internal.local.StripedLocks.Stripe;
import io.seawall.internal.time.NodeClock;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One cache's entries on this node: the near cache.
 *
 * <p>A hit looks in a plain map under the key's <em>identity</em>: the caller's own key where that
 * is safe, so that nothing is encoded or allocated. An {@link EvictionPolicy} holds the same
 * entries by fingerprint, which is how the change log names them. Absent markers (negative caching)
 * have a policy of their own, so a flood of them cannot push out values.
 */
public final class LocalTier<V> {
  private static final int ABSENT_LIMIT = 10_000;
  private static final int EPOCHS_PER_TURNOVER = 16;

  private final ConcurrentHashMap<Object, LocalEntry<V>> entries = new ConcurrentHashMap<>();
  private final EvictionPolicy<V> values;
  private final EvictionPolicy<V> absences;
  private final CacheSettings<?, V> settings;
  private final LocalMemory memory;
  private final StripedLocks stripes;
  private final PauseGuard pauses;
  private final Watches watches;
  private final NodeClock clock;
  private final NoInline<LocalEntry<V>> accessRecorder =
      new NoInline<>(local -> policyOf(local).recordAccess(local));

  /**
   * Grows by one whenever 1/16 as many entries have been stored as there are. Only a store evicts,
   * so while nothing is stored Caffeine needs no more hits. A lost update does no harm.
   */
  private long epoch;

  private int storesInEpoch;

  public LocalTier(
      CacheSettings<?, V> settings, LocalMemory memory, NodeClock clock, CacheListener listener) {
    this.settings = settings;
    this.memory = memory;
    this.clock = clock;
    stripes = memory.locks;
    pauses = memory.pauses;
    watches = memory.watches;
    Consumer<LocalEntry<V>> onEviction =
        local -> {
          removeFromMap(local);
          listener.on(Event.EVICTION);
        };
    // One weight holds both limits, because no entry weighs less than its share of the bytes.
    long size = Math.min(settings.localSize(), settings.localBytes());
    int least = (int) Math.min(settings.localBytes() / Math.max(1, size), Integer.MAX_VALUE);
    values =
        new EvictionPolicy<>(
            memory.values, size * least, local -> Math.max(least, encodedSize(local)), onEviction);
    absences =
        new EvictionPolicy<>(memory.absences, Math.min(size, ABSENT_LIMIT), local -> 1, onEviction);
  }

  public boolean isEnabled() {
    return settings.localSize() > 0;
  }

  /**
   * The entry, if it is fresh and not due for a refresh. It reads the clock once, and allocates
   * nothing.
   */
  public @Nullable Entry<V> hit(Object identity) {
    long currentUntil = pauses.currentUntil();
    LocalEntry<V> local = entries.get(identity);
    if (local == null) {
      return null;
    }
    long uptime = clock.uptime();
    if (uptime >= currentUntil || clock.nowAt(uptime) >= local.fastPathUntil) {
      return null;
    }
    if (local.dependencies() != null && !local.dependenciesHold(watches.breaks())) {
      return null;
    }
    if (local.shouldRecordAccess(epoch)) {
      accessRecorder.take(local);
    }
    return local;
  }

  public PauseGuard pauses() {
    return pauses;
  }

  /** The entry in whatever state, unless something that it depends on was written. */
  public @Nullable LocalEntry<V> find(Object identity) {
    return unlessBroken(entries.get(identity));
  }

  /** The entry in whatever state, for a caller that does not have its key. */
  public @Nullable LocalEntry<V> findByFingerprint(long fingerprint) {
    LocalEntry<V> local = values.peek(fingerprint);
    return unlessBroken(local != null ? local : absences.peek(fingerprint));
  }

  /** A number that changes whenever the key is removed, and now and then without that. */
  public int invalidationVersion(CacheKey key) {
    return isEnabled() ? stripes.of(key.fingerprint()).removals() : 0;
  }

  /** Keeps the entry if {@code stillValid}, with no removal between that check and the store. */
  public void store(KeyRef<?> key, Entry<V> entry, BooleanSupplier stillValid) {
    if (!isEnabled()) {
      return;
    }
    LocalEntry<V> local = entryOf(key, entry);
    Stripe stripe = stripes.of(key.fingerprint());
    stripe.lock.lock();
    try {
      if (stillValid.getAsBoolean()) {
        keep(local);
      }
    } finally {
      stripe.lock.unlock();
    }
    policyOf(local).budget.enforce();
  }

  /** A removal and a store in one step, so that no reader misses in between. */
  public void replace(KeyRef<?> key, Entry<V> entry, BooleanSupplier stillValid) {
    LocalEntry<V> local = isEnabled() ? entryOf(key, entry) : null;
    Runnable replacement =
        () -> {
          if (local != null && stillValid.getAsBoolean()) {
            keep(local);
          } else {
            drop(key.fingerprint());
          }
        };
    stripes.of(key.fingerprint()).runAsRemoval(replacement);
    policyOf(entry).budget.enforce();
  }

  /** After a gap in the log the entries are kept, but only as stale values. */
  public void invalidate(Invalidation invalidation) {
    if (invalidation instanceof Invalidation.Key key) {
      remove(key.fingerprint());
    } else if (invalidation == Invalidation.All.CLEARED) {
      stripes.fence();
      // A store that ran out of heap may have left its entry in the map alone.
      entries
          .values()
          .forEach(
              local -> {
                remove(local.fingerprint);
                removeFromMap(local);
              });
    } else if (isEnabled()) {
      stripes.fence();
      entries.values().forEach(LocalEntry::distrust);
    }
  }

  /** Trusts the entry for another {@code localTtl}. */
  public void renew(LocalEntry<V> local) {
    local.trustUntil(
        clock.now() + settings.localTtl(), settings.expiry().refreshAt(local.lifetime()));
  }

  public int size() {
    return entries.size();
  }

  public long absentMarkers() {
    return absences.size();
  }

  /** Whether an entry that was stored after this time is hidden, since a dependency was written. */
  public boolean holdsBroken(Object identity, long storedAfter) {
    LocalEntry<V> local = entries.get(identity);
    return local != null
        && local.hasBrokenDependency()
        && local.lifetime().storedAt() > storedAfter;
  }

  private @Nullable LocalEntry<V> unlessBroken(@Nullable LocalEntry<V> local) {
    return local == null || local.hasBrokenDependency() ? null : local;
  }

  private LocalEntry<V> entryOf(KeyRef<?> key, Entry<V> entry) {
    return new LocalEntry<>(
        key,
        entry,
        memory.weigh(key.identity(), entry),
        settings.expiry().refreshAt(entry.lifetime()),
        clock.now() + settings.localTtl());
  }

  private void keep(LocalEntry<V> local) {
    if (local.heapBytes > policyOf(local).budget.limit) {
      drop(local.fingerprint);
      return;
    }
    entries.put(local.identity, local);
    removeFromMap((local.absent() ? values : absences).remove(local.fingerprint));
    removeFromMap(policyOf(local).put(local));
    if (++storesInEpoch > entries.size() / EPOCHS_PER_TURNOVER) {
      storesInEpoch = 0;
      epoch++;
    }
  }

  private EvictionPolicy<V> policyOf(Entry<V> entry) {
    return entry.absent() ? absences : values;
  }

  private static int encodedSize(LocalEntry<?> local) {
    return local.size() + (local.identity instanceof String text ? text.length() : 0);
  }

  private void remove(long fingerprint) {
    stripes.of(fingerprint).runAsRemoval(() -> drop(fingerprint));
  }

  private void drop(Long fingerprint) {
    removeFromMap(values.remove(fingerprint));
    removeFromMap(absences.remove(fingerprint));
  }

  private void removeFromMap(@Nullable LocalEntry<V> local) {
    if (local != null) {
      entries.remove(local.identity, local);
    }
  }
}
