package io.seawall.internal.cache;

import io.seawall.SourceChange;
import io.seawall.WriteFuture;
import io.seawall.internal.concurrent.BlockingDriver;
import io.seawall.internal.concurrent.Futures;
import io.seawall.spi.IntegratedCache;
import io.seawall.spi.WriteIntent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The methods of a cache that write: each gives the {@link CacheWriter} its thread. */
abstract class WritingMethods<K, V> implements IntegratedCache<K, V> {
  final CacheWriter<K, V> writer;
  private final Executor callbacks;

  WritingMethods(CacheWriter<K, V> writer, Executor callbacks) {
    this.writer = writer;
    this.callbacks = callbacks;
  }

  @Override
  public <T extends @Nullable Object, E extends Exception> T writeAll(
      Iterable<? extends K> keys, SourceChange<T, E> change) throws E {
    List<T> result = new ArrayList<>(1);
    writer.write(keys, () -> result.add(change.make()));
    return result.get(0);
  }

  @Override
  public <E extends Exception> boolean writeAll(
      Iterable<? extends K> keys, SourceChange.WithoutResult<E> change) throws E {
    return writer.write(keys, change);
  }

  @Override
  public WriteIntent intend(Iterable<? extends K> keys) {
    return writer.intend(keys);
  }

  @Override
  public WriteIntent intendClear() {
    return writer.intendClear();
  }

  @Override
  public boolean put(K key, @Nullable V value) {
    return BlockingDriver.await(driver -> writer.put(key, value, null, List.of(), false, driver));
  }

  @Override
  public WriteFuture putAsync(K key, @Nullable V value) {
    return futureOf(writer.put(key, value, null, List.of(), false, callbacks));
  }

  @Override
  public void putLasting(
      K key, @Nullable V value, Supplier<Duration> age, Collection<String> tags) {
    BlockingDriver.await(driver -> writer.put(key, value, age, tags, false, driver));
  }

  @Override
  public void clearAndPutLasting(
      K key, @Nullable V value, Supplier<Duration> age, Collection<String> tags) {
    clear();
    BlockingDriver.await(driver -> writer.put(key, value, age, tags, true, driver));
  }

  @Override
  public CompletableFuture<Void> putLastingAsync(
      K key, @Nullable V value, Supplier<Duration> age, Collection<String> tags) {
    return futureOf(writer.put(key, value, age, tags, false, callbacks));
  }

  @Override
  public boolean invalidate(K key) {
    return invalidateAll(Collections.singleton(key));
  }

  @Override
  public boolean invalidateAll(Iterable<? extends K> keys) {
    return BlockingDriver.await(driver -> writer.invalidate(keys, false, driver));
  }

  @Override
  public void invalidateNow(K key) {
    invalidateAllNow(Collections.singleton(key));
  }

  @Override
  public void invalidateAllNow(Iterable<? extends K> keys) {
    BlockingDriver.await(driver -> writer.invalidate(keys, true, driver));
  }

  @Override
  public WriteFuture invalidateAsync(K key) {
    return invalidateAllAsync(Collections.singleton(key));
  }

  @Override
  public WriteFuture invalidateAllAsync(Iterable<? extends K> keys) {
    return futureOf(writer.invalidate(keys, false, callbacks));
  }

  @Override
  public boolean clear() {
    return BlockingDriver.await(driver -> writer.clear(false, driver));
  }

  @Override
  public void clearNow() {
    BlockingDriver.await(driver -> writer.clear(true, driver));
  }

  @Override
  public WriteFuture clearAsync() {
    return futureOf(writer.clear(false, callbacks));
  }

  private static WriteFuture futureOf(CompletableFuture<Boolean> write) {
    WriteFuture future = WriteFuture.of(write);
    Futures.watched(future);
    return future;
  }

  @Override
  public Duration sourceLag() {
    return writer.sourceLag();
  }
}
