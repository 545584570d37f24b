package io.seawall.spring.intercept;

import io.seawall.spi.WriteIntent;
import io.seawall.spring.caching.AsyncWrites;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.reactive.TransactionContext;
import org.springframework.transaction.reactive.TransactionSynchronization;
import org.springframework.transaction.reactive.TransactionSynchronizationManager;
import reactor.core.publisher.Mono;
import reactor.util.context.ContextView;

/**
 * Repeats a call's writes, as evictions, when the transaction of its subscriber has ended. Until
 * then another reader may have stored the row as it was before. A write intent covers the time from
 * the commit to those evictions.
 */
final class ReactiveTransaction implements TransactionSynchronization {
  private final AsyncWrites writes;
  private volatile WriteIntent intent = WriteIntent.NONE;

  private ReactiveTransaction(AsyncWrites writes) {
    this.writes = writes;
  }

  static boolean mayWrite(ContextView context) {
    TransactionSynchronizationManager open = openIn(context);
    return open != null && !open.isCurrentTransactionReadOnly();
  }

  static boolean hasWritten(ContextView context) {
    TransactionSynchronizationManager open = openIn(context);
    List<?> members = open == null ? List.of() : open.getSynchronizations();
    return members.stream()
        .anyMatch(it -> it instanceof ReactiveTransaction call && call.writes.hasEvicted());
  }

  static void enlist(AsyncWrites writes, ContextView context) {
    TransactionSynchronizationManager open = openIn(context);
    writes.onSubscribe(open != null);
    if (open != null) {
      open.registerSynchronization(new ReactiveTransaction(writes));
    }
  }

  @Override
  public Mono<Void> beforeCompletion() {
    return Mono.defer(
        () -> {
          intent = writes.intendRepetition();
          return ReactiveIntents.recorded(intent);
        });
  }

  /** Not after the commit alone, since a commit that fails may have taken effect. */
  @Override
  public Mono<Void> afterCompletion(int status) {
    return Mono.fromFuture(
        () -> writes.repeatEvictions().whenComplete((done, failure) -> intent.close()), true);
  }

  private static @Nullable TransactionSynchronizationManager openIn(ContextView context) {
    if (!context.hasKey(TransactionContext.class)) {
      return null;
    }
    var manager = new TransactionSynchronizationManager(context.get(TransactionContext.class));
    return manager.isActualTransactionActive() && manager.isSynchronizationActive()
        ? manager
        : null;
  }
}
