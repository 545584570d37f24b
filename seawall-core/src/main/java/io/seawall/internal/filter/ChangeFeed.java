package io.seawall.internal.filter;

import io.seawall.internal.entry.LogPosition;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongConsumer;

/** What a shared filter needs to know of the change log. */
public interface ChangeFeed {
  /** Milliseconds since this node was last known to have received every write. */
  long lag();

  /** The cache's generation. A clear may stand for inserts for which no write was logged. */
  long generation();

  /** The filter has received every write up to here. */
  LogPosition position();

  /** Replays every write since a position. Completes with false if that is not possible. */
  CompletableFuture<Boolean> replay(LogPosition from, LongConsumer onWrite);

  /** Whether this node has made writes that a replay may not include. */
  boolean hasUnsentWrites();
}
