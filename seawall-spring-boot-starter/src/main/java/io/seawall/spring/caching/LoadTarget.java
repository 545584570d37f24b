package io.seawall.spring.caching;

import io.seawall.LoadControl;
import io.seawall.spi.IntegratedLoad;
import io.seawall.spring.data.PlainValues;
import io.seawall.spring.replaced.Lifespan;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * An entry that a call reads, and may load.
 *
 * <p>A write of the entry during its load makes the guarded cache discard the result. A plain cache
 * stores a method's result after the method's own writes, so in that case it is put as well.
 * Another writer may also have come in between, so the put must end with the lag window of the last
 * write.
 */
public class LoadTarget {
  private final ServedCache cache;
  private final Lifespan lifespan;
  private final Object key;
  private volatile long startedAt;
  private volatile boolean writtenByMethod;

  public LoadTarget(ServedCache cache, Lifespan lifespan, Object key) {
    this.cache = cache;
    this.lifespan = lifespan;
    this.key = key;
  }

  public final ServedCache cache() {
    return cache;
  }

  public final Object key() {
    return key;
  }

  /** Whether one of the others concerns the same entry. */
  public final boolean isAmong(List<? extends LoadTarget> others) {
    for (LoadTarget other : others) {
      if (other.key.equals(key) && other.cache.hasSameEntriesAs(cache)) {
        return true;
      }
    }
    return false;
  }

  /** Ends a blocking load, and returns its result in the form to store. */
  public final @Nullable Object complete(
      @Nullable Object result, boolean storable, LoadControl control) {
    Object value = PlainValues.of(result);
    if (prepareFill(value, storable, control) && needsPut()) {
      cache.run(it -> it.put(key, value));
    }
    return value;
  }

  /** The same on a thread that may not be allowed to block. */
  public final CompletableFuture<@Nullable Object> completeAsync(
      @Nullable Object result, boolean storable, LoadControl control) {
    if (!needsPut() || cache.mayBlockThisThread()) {
      return CompletableFuture.completedFuture(complete(result, storable, control));
    }
    Object value = PlainValues.of(result);
    return prepareFill(value, storable, control)
        ? cache.call(it -> it.putAsync(key, value)).thenApply(stored -> value)
        : CompletableFuture.completedFuture(value);
  }

  final void onMethodStart() {
    startedAt = System.nanoTime();
    writtenByMethod = false;
  }

  final void onOwnWrite() {
    writtenByMethod = true;
  }

  /** Returns whether the value is to be stored. */
  private boolean prepareFill(@Nullable Object value, boolean storable, LoadControl control) {
    if (!storable || !cache.takes(value)) {
      ((IntegratedLoad) control).doNotStore(key);
      return false;
    }
    cache.lifespans.record(key, lifespan);
    return ((IntegratedLoad) control).mayStore();
  }

  /**
   * The put would lack tags. And after a longer run, the window might close before Redis has it.
   */
  private boolean needsPut() {
    return writtenByMethod
        && !cache.isTagged()
        && System.nanoTime() - startedAt < cache.guarded().sourceLag().toNanos() / 2;
  }
}
