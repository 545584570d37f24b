package io.seawall.internal.filter;

import io.seawall.internal.entry.LogPosition;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;

/** What a shared filter needs to know of the change log. */
public interface ChangeFeed {
  /** Milliseconds since this node was last sure to have heard of every write. */
  long lag();

  /** The cache's generation. A clear may stand for inserts that nobody announced. */
  long generation();

  /** The filter has heard of every write up to here. */
  LogPosition position();

  /** Tells again of every write since a position. Completes with false if that is not possible. */
  CompletableFuture<Boolean> replay(LogPosition from, LongConsumer onWrite);

  /** Whether this node has made writes that a replay may not know of. */
  boolean hasUnsentWrites();
}
