package io.seawall.internal.local;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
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
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One cache's entries on this node: the near cache.
 *
 * <p>A hit looks in a plain map under the key's <em>identity</em>: the caller's own key where that
 * is safe, so that nothing is encoded or allocated. Caffeine holds the same entries by fingerprint,
 * which is how the change log names them, and decides what to evict. Absent markers (negative
 * caching) have a Caffeine of their own, so a flood of them cannot push out values.
 */
public final class LocalTier<V> {
  private static final int ABSENT_LIMIT = 10_000;
  private static final int EPOCHS_PER_TURNOVER = 16;

  private final ConcurrentHashMap<Object, LocalEntry<V>> entries = new ConcurrentHashMap<>();
  private final Cache<Long, LocalEntry<V>> values;
  private final Cache<Long, LocalEntry<V>> absences;
  private final CacheSettings<?, V> settings;
  private final StripedLocks stripes;
  private final PauseGuard pauses;
  private final NodeClock clock;
  private final CacheListener listener;
  private final AtomicLong weightStored = new AtomicLong();
  private final NoInline<LocalEntry<V>> accessRecorder = new NoInline<>(this::recordAccess);
  private final int leastWeight;
  private final long weightOfEpoch;

  /**
   * Grows by one whenever 1/16 of the capacity has been written. Only a store evicts, so while
   * nothing is stored Caffeine needs no more hits. Reading an old value does no harm.
   */
  private long epoch;

  LocalTier(
      CacheSettings<?, V> settings,
      StripedLocks stripes,
      PauseGuard pauses,
      NodeClock clock,
      CacheListener listener) {
    this.settings = settings;
    this.stripes = stripes;
    this.pauses = pauses;
    this.clock = clock;
    this.listener = listener;
    // One weight holds both limits, because no entry weighs less than its share of the bytes.
    long size = Math.min(settings.localSize(), settings.localBytes());
    leastWeight = (int) Math.min(settings.localBytes() / Math.max(1, size), Integer.MAX_VALUE);
    weightOfEpoch = Math.max(1, size * leastWeight / EPOCHS_PER_TURNOVER);
    values =
        policy()
            .maximumWeight(size * leastWeight)
            .weigher((Long key, LocalEntry<V> local) -> weightOf(local))
            .build();
    absences = policy().maximumSize(Math.min(size, ABSENT_LIMIT)).build();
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
    if (local.shouldRecordAccess(epoch)) {
      accessRecorder.take(local);
    }
    return local;
  }

  public PauseGuard pauses() {
    return pauses;
  }

  /** The entry in whatever state. */
  public @Nullable LocalEntry<V> find(Object identity) {
    return entries.get(identity);
  }

  /** The entry in whatever state, for a caller that does not have its key. */
  public @Nullable LocalEntry<V> findByFingerprint(long fingerprint) {
    LocalEntry<V> local = values.policy().getIfPresentQuietly(fingerprint);
    return local != null ? local : absences.policy().getIfPresentQuietly(fingerprint);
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
    Stripe stripe = stripes.of(key.fingerprint());
    stripe.lock.lock();
    try {
      if (stillValid.getAsBoolean()) {
        keep(key, entry);
      }
    } finally {
      stripe.lock.unlock();
    }
  }

  /** A removal and a store in one step, so that no reader misses in between. */
  public void replace(KeyRef<?> key, Entry<V> entry, BooleanSupplier stillValid) {
    Runnable replacement =
        () -> {
          if (isEnabled() && stillValid.getAsBoolean()) {
            keep(key, entry);
          } else {
            drop(key.fingerprint());
          }
        };
    stripes.of(key.fingerprint()).runAsRemoval(replacement);
  }

  /** After a gap in the log the entries are kept, but only as stale values. */
  public void invalidate(Invalidation invalidation) {
    if (invalidation instanceof Invalidation.Key key) {
      remove(key.fingerprint());
    } else if (invalidation == Invalidation.All.CLEARED) {
      stripes.fence();
      entries.values().forEach(local -> remove(local.fingerprint));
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
    return absences.estimatedSize();
  }

  private void keep(KeyRef<?> key, Entry<V> entry) {
    Object identity = key.identity();
    long refreshAt = settings.expiry().refreshAt(entry.lifetime());
    long trustedUntil = clock.now() + settings.localTtl();
    LocalEntry<V> local =
        new LocalEntry<>(identity, key.fingerprint(), entry, refreshAt, trustedUntil);
    entries.put(identity, local);
    dropFrom(entry.absent() ? values : absences, local.fingerprint);
    removeFromMap((entry.absent() ? absences : values).asMap().put(local.fingerprint, local));
    long reached = weightStored.addAndGet(weightOf(local)) / weightOfEpoch;
    if (reached > epoch) {
      epoch = reached;
    }
  }

  private void recordAccess(LocalEntry<V> local) {
    var unused = (local.absent() ? absences : values).getIfPresent(local.fingerprint);
  }

  private int weightOf(LocalEntry<V> local) {
    int keySize = local.identity instanceof String text ? text.length() : 0;
    return Math.max(leastWeight, local.size() + keySize);
  }

  private void remove(long fingerprint) {
    stripes.of(fingerprint).runAsRemoval(() -> drop(fingerprint));
  }

  private void drop(Long fingerprint) {
    dropFrom(values, fingerprint);
    dropFrom(absences, fingerprint);
  }

  /** Looks first, because Caffeine locks and allocates even to remove nothing. */
  private void dropFrom(Cache<Long, LocalEntry<V>> policy, Long fingerprint) {
    if (policy.asMap().containsKey(fingerprint)) {
      removeFromMap(policy.asMap().remove(fingerprint));
    }
  }

  private void removeFromMap(@Nullable LocalEntry<V> local) {
    if (local != null) {
      entries.remove(local.identity, local);
    }
  }

  private Caffeine<Long, LocalEntry<V>> policy() {
    return Caffeine.newBuilder()
        .executor(Runnable::run)
        .evictionListener(
            (@Nullable Long key, @Nullable LocalEntry<V> local, RemovalCause cause) -> {
              listener.on(Event.EVICTION);
              removeFromMap(local);
            });
  }
}
