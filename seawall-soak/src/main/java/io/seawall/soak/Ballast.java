package io.seawall.soak;

import org.jspecify.annotations.Nullable;

/** Other code in a node's process, which takes the whole heap for a while. */
final class Ballast {
  private static final int LARGEST_PIECE = 1 << 16;

  /** Near the end, each step takes a collection for every thread that wants room. */
  private static final long LONGEST_FILLING = 4 * Time.SECOND;

  /** A field, so that the compiler cannot free the pieces early. */
  private volatile Object @Nullable [] pieces;

  /** Once the heap is full, it goes on taking what other threads free. */
  void fillHeapFor(long nanos) {
    long until = Time.NEVER;
    for (int size = LARGEST_PIECE; Time.now() < until; ) {
      try {
        @Nullable Object[] piece = new Object[size];
        piece[0] = pieces;
        pieces = piece;
      } catch (OutOfMemoryError full) {
        until = Math.min(until, Time.now() + (size == 1 ? nanos : LONGEST_FILLING));
        size = Math.max(1, size / 16);
      }
    }
    pieces = null;
  }
}
