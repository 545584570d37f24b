package io.seawall.soak;

import org.jspecify.annotations.Nullable;

/** Other code in a node's process, which takes the whole heap for a while. */
final class Ballast {
  private static final int LARGEST_PIECE = 1 << 16;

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
        until = size == 1 ? Math.min(until, Time.now() + nanos) : until;
        size = Math.max(1, size / 16);
      }
    }
    pieces = null;
  }
}
