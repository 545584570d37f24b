package io.seawall.internal.local;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import io.seawall.internal.concurrent.NoInline;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.local.StripedLocks.Stripe;
import io.seawall.internal.time.NodeClock;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One cache's copies on this node.
 *
 * <p>A hit looks in a plain map under the key's <em>identity</em>: the caller's own key where that
 * is safe, so that nothing is encoded or allocated. Caffeine holds the same copies by fingerprint,
 * which is how the change log names them, and decides what to evict. Absent markers have a Caffeine
 * of their own, so a flood of them cannot push out values.
 */
public final class LocalTier<V> {
  private static final int ABSENT_LIMIT = 10_000;
  private static final int ROUNDS_PER_TURNOVER = 16;

  private final ConcurrentHashMap<Object, LocalEntry<V>> copies = new ConcurrentHashMap<>();
  private final Cache<Long, LocalEntry<V>> values;
  private final Cache<Long, LocalEntry<V>> absences;
  private final CacheSettings<?, V> settings;
  private final StripedLocks stripes;
  private final NodeClock clock;
  private final LongAdder evictions = new LongAdder();
  private final AtomicLong weightStored = new AtomicLong();
  private final NoInline<LocalEntry<V>> telling = new NoInline<>(this::tellOfHit);
  private final int leastWeight;
  private final long weightOfRound;

  /**
   * Time as the eviction policy feels it. Only a store evicts, so while nothing is stored the
   * policy needs no news. A stale value does no harm.
   */
  private long round;

  public LocalTier(CacheSettings<?, V> settings, StripedLocks stripes, NodeClock clock) {
    this.settings = settings;
    this.stripes = stripes;
    this.clock = clock;
    // One weight holds both limits, because no copy weighs less than its share of the bytes.
    long size = Math.min(settings.localSize(), settings.localBytes());
    leastWeight = (int) Math.min(settings.localBytes() / Math.max(1, size), Integer.MAX_VALUE);
    weightOfRound = Math.max(1, size * leastWeight / ROUNDS_PER_TURNOVER);
    values =
        policy()
            .maximumWeight(size * leastWeight)
            .weigher((Long key, LocalEntry<V> copy) -> weightOf(copy))
            .build();
    absences = policy().maximumSize(Math.min(size, ABSENT_LIMIT)).build();
  }

  public boolean isEnabled() {
    return settings.localSize() > 0;
  }

  /** The entry, if it is fresh and not due for a refresh. No allocation and no call to a clock. */
  public @Nullable Entry<V> hit(Object identity) {
    LocalEntry<V> copy = copies.get(identity);
    if (copy == null || clock.coarse() >= copy.fastPathUntil) {
      return null;
    }
    if (copy.shouldRecordAccess(round)) {
      telling.take(copy);
    }
    return copy;
  }

  /** The copy in whatever state. */
  public @Nullable LocalEntry<V> find(Object identity) {
    return copies.get(identity);
  }

  /** The copy in whatever state, for one who does not have its key. */
  public @Nullable LocalEntry<V> findByFingerprint(long fingerprint) {
    LocalEntry<V> copy = values.policy().getIfPresentQuietly(fingerprint);
    return copy != null ? copy : absences.policy().getIfPresentQuietly(fingerprint);
  }

  /** A number that changes whenever the key is removed, and now and then without that. */
  public int invalidationVersion(CacheKey key) {
    return isEnabled() ? stripes.of(key.fingerprint()).removals() : 0;
  }

  /** Keeps the entry if {@code stillValid}, with no removal between that check and the store. */
  public void store(CacheKey key, Object identity, Entry<V> entry, BooleanSupplier stillValid) {
    if (!isEnabled()) {
      return;
    }
    Stripe stripe = stripes.of(key.fingerprint());
    stripe.lock.lock();
    try {
      if (stillValid.getAsBoolean()) {
        keep(key, identity, entry);
      }
    } finally {
      stripe.lock.unlock();
    }
  }

  /** A removal and a store in one step, so that no reader falls into the gap. */
  public void replace(CacheKey key, Object identity, Entry<V> entry, BooleanSupplier stillValid) {
    Runnable replacement =
        () -> {
          if (isEnabled() && stillValid.getAsBoolean()) {
            keep(key, identity, entry);
          } else {
            drop(key.fingerprint());
          }
        };
    stripes.of(key.fingerprint()).runAsRemoval(replacement);
  }

  public void remove(long fingerprint) {
    stripes.of(fingerprint).runAsRemoval(() -> drop(fingerprint));
  }

  public void clear() {
    stripes.fence();
    copies.values().forEach(copy -> remove(copy.fingerprint));
  }

  /** Keeps every copy, but only as a stand-in. */
  public void distrust() {
    if (isEnabled()) {
      stripes.fence();
      copies.values().forEach(LocalEntry::distrust);
    }
  }

  /** Trusts the copy for another {@code localTtl}. */
  public void renew(LocalEntry<V> copy) {
    copy.trustUntil(
        clock.now() + settings.localTtl(), settings.expiry().refreshAt(copy.lifetime()));
  }

  public int size() {
    return copies.size();
  }

  public long absentMarkers() {
    return absences.estimatedSize();
  }

  public long evictions() {
    return evictions.sum();
  }

  private void keep(CacheKey key, Object identity, Entry<V> entry) {
    long refreshAt = settings.expiry().refreshAt(entry.lifetime());
    long trustedUntil = clock.now() + settings.localTtl();
    LocalEntry<V> copy =
        new LocalEntry<>(identity, key.fingerprint(), entry, refreshAt, trustedUntil);
    copies.put(identity, copy);
    dropFrom(entry.absent() ? values : absences, copy.fingerprint);
    unlist((entry.absent() ? absences : values).asMap().put(copy.fingerprint, copy));
    long reached = weightStored.addAndGet(weightOf(copy)) / weightOfRound;
    if (reached > round) {
      round = reached;
    }
  }

  private void tellOfHit(LocalEntry<V> copy) {
    var unused = (copy.absent() ? absences : values).getIfPresent(copy.fingerprint);
  }

  private int weightOf(LocalEntry<V> copy) {
    int keySize = copy.identity instanceof String text ? text.length() : 0;
    return Math.max(leastWeight, copy.size() + keySize);
  }

  private void drop(Long fingerprint) {
    dropFrom(values, fingerprint);
    dropFrom(absences, fingerprint);
  }

  /** Looks first, because Caffeine locks and allocates even to remove nothing. */
  private void dropFrom(Cache<Long, LocalEntry<V>> policy, Long fingerprint) {
    if (policy.asMap().containsKey(fingerprint)) {
      unlist(policy.asMap().remove(fingerprint));
    }
  }

  private void unlist(@Nullable LocalEntry<V> copy) {
    if (copy != null) {
      copies.remove(copy.identity, copy);
    }
  }

  private Caffeine<Long, LocalEntry<V>> policy() {
    return Caffeine.newBuilder()
        .executor(Runnable::run)
        .evictionListener(
            (@Nullable Long key, @Nullable LocalEntry<V> copy, RemovalCause cause) -> {
              evictions.increment();
              unlist(copy);
            });
  }
}
