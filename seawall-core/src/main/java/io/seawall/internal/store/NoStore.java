package io.seawall.internal.store;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Lifetime;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The store of a node without Redis. It accepts every write, and keeps nothing. */
public enum NoStore implements SharedStore {
  INSTANCE;

  @Override
  public boolean isShared() {
    return false;
  }

  @Override
  public boolean isAvailable(CacheKey key) {
    return true;
  }

  @Override
  public CompletableFuture<List<ReadResult>> read(List<CacheKey> keys) {
    return completedFuture(Collections.nCopies(keys.size(), ReadResult.UNREACHED));
  }

  @Override
  public CompletableFuture<LeaseResult> claim(CacheKey key, long seenRevision) {
    return completedFuture(LeaseResult.UNANSWERED);
  }

  @Override
  public CompletableFuture<LeaseResult> claimIfEmpty(CacheKey key) {
    return completedFuture(LeaseResult.UNANSWERED);
  }

  @Override
  public void watchLease(CacheKey key, long seenRevision, CompletableFuture<Void> done) {
    done.complete(null);
  }

  @Override
  public CompletableFuture<Boolean> invalidate(CacheKey key) {
    return completedFuture(true);
  }

  @Override
  public CompletableFuture<Boolean> put(
      CacheKey key, byte @Nullable [] value, Entry<?> entry, PutOrder order) {
    return completedFuture(true);
  }

  @Override
  public CompletableFuture<Boolean> announced(CacheKey key) {
    return completedFuture(true);
  }

  @Override
  public CompletableFuture<Boolean> catchUp() {
    return completedFuture(true);
  }

  @Override
  public CompletableFuture<Long> clear(long ageMillis, long sufficient) {
    return completedFuture(0L);
  }

  @Override
  public void announce(CacheKey key) {}

  @Override
  public long clearedAt() {
    return Lifetime.NEVER;
  }

  @Override
  public long logLag() {
    return 0;
  }

  @Override
  public boolean isLogEmpty() {
    return true;
  }
}
