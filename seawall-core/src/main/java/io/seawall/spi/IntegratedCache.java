package io.seawall.spi;

import io.seawall.GuardedCache;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What every cache offers to a framework besides.
 *
 * <p>A framework's put may be the only place where its value exists, as for a login code. So unlike
 * {@link GuardedCache#put}, a <em>lasting</em> put gets its whole ttl, without jitter or refresh
 * ahead, also soon after an earlier write. Only another write of the key while it was being made
 * limits it to {@code sourceLag}, because either of the two may be the newer.
 */
public interface IntegratedCache<K, V> extends GuardedCache<K, V> {
  /**
   * A lasting put.
   *
   * @param age how long ago the making of the value began; a transaction's age counts too
   */
  void putLasting(K key, @Nullable V value, Duration age);

  /** Like {@link #putLasting}, without blocking. */
  CompletableFuture<Void> putLastingAsync(K key, @Nullable V value, Duration age);
}
