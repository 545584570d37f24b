package io.seawall.internal.value;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the bytes of heap that an object keeps alive, by visiting what it refers to. An object
 * without parts, such as a string, counts each time that it is met, which saves remembering it.
 */
public final class HeapSize implements Consumer<@Nullable Object> {
  /** An object without parts is remembered all the same from this size on. */
  private static final int LARGE_LEAF = 256;

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
  private final Queue<Object> pending = new ArrayDeque<>(4);
  private final Predicate<Object> isOwned;
  private final long limit;
  private long bytes;

  private HeapSize(long limit, Predicate<Object> isOwned) {
    this.limit = limit;
    this.isOwned = isOwned;
  }

  /** Stops counting once the result is over the limit. */
  public static long of(@Nullable Object root, long limit) {
    return of(root, limit, any -> true);
  }

  /** Leaves out each object that is not owned, and what only that leads to. */
  static long of(@Nullable Object root, long limit, Predicate<Object> isOwned) {
    HeapSize size = new HeapSize(limit, isOwned);
    size.accept(root);
    for (Object next; size.bytes <= limit && (next = size.pending.poll()) != null; ) {
      size.visit(next);
    }
    return size.bytes;
  }

  @Override
  public void accept(@Nullable Object part) {
    if (part == null || bytes > limit) {
      return;
    }
    try {
      HeapLayout layout = HeapLayout.of(part);
      if (layout.isLeaf) {
        long own = layout.measure(part, this);
        bytes += own < LARGE_LEAF || isNew(part) ? own : 0;
      } else if (isNew(part)) {
        pending.add(part);
      }
    } catch (LinkageError fieldOfMissingClass) {
      // Its fields cannot be listed, so it counts as nothing.
    }
  }

  private boolean isNew(Object part) {
    return seen.add(part) && isOwned.test(part);
  }

  private void visit(Object object) {
    try {
      long own = HeapLayout.of(object).measure(object, this);
      bytes += own;
    } catch (RuntimeException changedMeanwhile) {
      // Other threads may hold a value that is kept by reference. What was counted so far stands.
    }
  }
}
