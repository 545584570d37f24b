package io.seawall.internal.local;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Policy;
import com.github.benmanes.caffeine.cache.RemovalCause;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Entries by fingerprint, within a cache's own limit and the node's {@link HeapBudget}. Caffeine
 * chooses what to evict for both.
 */
final class EvictionPolicy<V> implements HeapBudget.Member {
  /** The node's budget evicts one part in this many at a time. */
  private static final int SHRINK_STEP = 32;

  final HeapBudget budget;
  private final Cache<Long, LocalEntry<V>> entries;
  private final AtomicLong heapBytes = new AtomicLong();
  private final long maxWeight;

  EvictionPolicy(
      HeapBudget budget,
      long maxWeight,
      ToIntFunction<LocalEntry<V>> weigher,
      Consumer<LocalEntry<V>> onEviction) {
    this.budget = budget;
    this.maxWeight = maxWeight;
    entries =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(maxWeight)
            .weigher((Long key, LocalEntry<V> local) -> weigher.applyAsInt(local))
            .evictionListener(
                (@Nullable Long key, @Nullable LocalEntry<V> local, RemovalCause cause) -> {
                  if (local != null) {
                    charge(-local.heapBytes);
                    onEviction.accept(local);
                  }
                })
            .build();
    budget.join(this);
  }

  /** Does not count as an access. */
  @Nullable LocalEntry<V> peek(long fingerprint) {
    return entries.policy().getIfPresentQuietly(fingerprint);
  }

  void recordAccess(LocalEntry<V> local) {
    var unused = entries.getIfPresent(local.fingerprint);
  }

  /** Returns the entry that it replaces. */
  @Nullable LocalEntry<V> put(LocalEntry<V> local) {
    LocalEntry<V> replaced = entries.asMap().put(local.fingerprint, local);
    charge(local.heapBytes - (replaced == null ? 0 : replaced.heapBytes));
    return replaced;
  }

  /** Looks first, because Caffeine locks and allocates even to remove nothing. */
  @Nullable LocalEntry<V> remove(Long fingerprint) {
    LocalEntry<V> removed =
        entries.asMap().containsKey(fingerprint) ? entries.asMap().remove(fingerprint) : null;
    if (removed != null) {
      charge(-removed.heapBytes);
    }
    return removed;
  }

  long size() {
    return entries.estimatedSize();
  }

  @Override
  public long heapBytes() {
    return heapBytes.get();
  }

  /** Lowers Caffeine's limit for a moment, so that it evicts in its own order. */
  @Override
  public boolean shrink() {
    Policy.Eviction<Long, LocalEntry<V>> eviction = entries.policy().eviction().orElseThrow();
    entries.cleanUp();
    long weight = eviction.weightedSize().orElseThrow();
    try {
      eviction.setMaximum(Math.max(0, weight - weight / SHRINK_STEP - 1));
    } finally {
      eviction.setMaximum(maxWeight);
    }
    return weight > 0;
  }

  private void charge(long bytes) {
    heapBytes.addAndGet(bytes);
    budget.add(bytes);
  }
}
