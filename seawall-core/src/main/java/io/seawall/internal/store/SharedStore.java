package io.seawall.internal.store;

import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Entry;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One cache's entries in the store that all nodes share. An outage is one of the answers, so only
 * the future of {@link #clear} can fail.
 */
public interface SharedStore {
  /** False for {@link NoStore}, which keeps nothing. */
  boolean isShared();

  /** Whether the key's server is connected and trusted. */
  boolean isAvailable(CacheKey key);

  /** Reads at least one key. */
  CompletableFuture<List<ReadResult>> read(List<CacheKey> keys);

  /**
   * For an operator: the key's values of every schema and generation. It blocks.
   *
   * @throws IllegalStateException if the store did not answer
   */
  default List<ReadResult> readAllSchemas(CacheKey key) {
    return List.of();
  }

  /** The cache's current generation, as far as this node knows. */
  default long generation() {
    return 0;
  }

  /** Asks for the key's lease, unless it has a value other than the revision seen. */
  CompletableFuture<LeaseResult> claim(CacheKey key, long seenRevision);

  /**
   * Like {@link #claim}, without a read before it. If the key has any entry, the answer is to read
   * it.
   */
  CompletableFuture<LeaseResult> claimIfEmpty(CacheKey key);

  /**
   * Completes {@code done} when another node's lease ends. If it completes first, polling stops.
   */
  void watchLease(CacheKey key, long seenRevision, CompletableFuture<Void> done);

  /** Removes the entry and tells the other nodes. False if the store did not acknowledge it. */
  CompletableFuture<Boolean> invalidate(CacheKey key);

  /** The same for each of the keys, in as few round trips as for one. */
  default List<CompletableFuture<Boolean>> invalidateAll(List<CacheKey> keys) {
    return keys.stream().map(this::invalidate).toList();
  }

  /** Like {@link #invalidate}, but stores an encoded value, or an absent marker for null. */
  CompletableFuture<Boolean> put(
      CacheKey key, byte @Nullable [] value, Entry<?> entry, PutOrder order);

  /** Completes once the log has this node's last change of the key, or with false if it cannot. */
  CompletableFuture<Boolean> announced(CacheKey key);

  /** Completes once this node has heard of every write so far, or with false if it cannot. */
  CompletableFuture<Boolean> catchUp();

  /** Tells the other nodes of a change to the key, and leaves its entry alone. */
  void announce(CacheKey key);

  /**
   * Gives the cache a new generation, and completes with it once this node uses it. Keeps the
   * generation if that began within the last {@code ageMillis}, or is the {@code sufficient} one.
   */
  CompletableFuture<Long> clear(long ageMillis, long sufficient);

  /** When any node last cleared the cache, as far as this node knows. */
  long clearedAt();

  /** The same, without this node's own clears. A loss of the record of clears counts as one. */
  default long clearedByPeerAt() {
    return clearedAt();
  }

  /** Milliseconds since this node was last sure to know of every write by the other nodes. */
  long logLag();

  /** Whether no node has written anything since the change log began. */
  boolean isLogEmpty();
}
