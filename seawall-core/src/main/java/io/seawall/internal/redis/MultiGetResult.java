package io.seawall.internal.redis;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The values of several keys, which may come from different servers and fail one by one. */
public final class MultiGetResult {
  private static final byte[] ABSENT = {};

  final CompletableFuture<MultiGetResult> complete = new CompletableFuture<>();
  private final @Nullable Object[] values;
  private final AtomicInteger outstanding;

  MultiGetResult(int count) {
    values = new Object[count];
    outstanding = new AtomicInteger(count);
  }

  /** The key's bytes: empty if it has none, and null if Redis could not be read. */
  public byte @Nullable [] get(int index) {
    return (byte[]) values[index];
  }

  void set(int index, byte @Nullable [] value) {
    values[index] = value == null ? ABSENT : value;
  }

  /** Counts keys as done, whether or not they have been set. */
  void markDone(int count) {
    if (outstanding.addAndGet(-count) == 0) {
      complete.complete(this);
    }
  }
}
