package io.seawall.spring.intercept;

import io.seawall.spi.WriteIntent;
import java.util.concurrent.CompletableFuture;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Waits for a write intent without blocking. */
final class ReactiveIntents {
  private ReactiveIntents() {}

  /** The application's code follows it, and must not run on the thread of a Redis connection. */
  static Mono<Void> recorded(WriteIntent intent) {
    CompletableFuture<?> recorded = intent.recorded();
    return recorded.isDone()
        ? Mono.empty()
        : Mono.fromFuture(recorded, true).then().publishOn(Schedulers.boundedElastic());
  }
}
