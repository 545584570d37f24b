package io.seawall.spring.caching;

import io.seawall.spi.WriteIntent;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The write intents of one call. If the node dies while they are open, another one evicts. */
record OpenIntents(List<WriteIntent> intents) implements WriteIntent {

  /** With {@code wait}, it returns once Redis has them. */
  static OpenIntents of(List<Eviction> evictions, boolean wait) {
    OpenIntents open = new OpenIntents(new ArrayList<>(evictions.size()));
    try {
      evictions.forEach(eviction -> open.intents.add(eviction.intend()));
      if (wait) {
        // One by one: after a full heap the node ends their futures, but not a combined one.
        open.intents.forEach(intent -> intent.recorded().join());
      }
      return open;
    } catch (RuntimeException | Error e) {
      open.close();
      throw e;
    }
  }

  @Override
  public CompletableFuture<?> recorded() {
    return CompletableFuture.allOf(
        intents.stream().map(WriteIntent::recorded).toArray(CompletableFuture<?>[]::new));
  }

  @Override
  public void close() {
    intents.forEach(WriteIntent::close);
  }
}
