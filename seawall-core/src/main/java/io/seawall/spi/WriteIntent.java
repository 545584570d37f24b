package io.seawall.spi;

import java.util.concurrent.CompletableFuture;

/**
 * Tells the fleet that the source is about to change. The node renews the intent until it is
 * closed. If the node dies first, another one invalidates the intent's keys.
 */
public interface WriteIntent extends AutoCloseable {
  /** Where there is nothing to protect. */
  WriteIntent NONE =
      new WriteIntent() {
        @Override
        public CompletableFuture<?> recorded() {
          return CompletableFuture.completedFuture(null);
        }

        @Override
        public void close() {}
      };

  /**
   * Completes once Redis has the intent, or is known to be down. It fails only if the heap runs out
   * meanwhile.
   */
  CompletableFuture<?> recorded();

  /**
   * Call it once the cache has been written, or the change has failed. It does not block, and
   * changes no entry unless the heap has run out meanwhile.
   */
  @Override
  void close();
}
