package io.seawall.spring.support;

import kotlin.coroutines.Continuation;
import kotlin.coroutines.ContinuationInterceptor;
import kotlinx.coroutines.CoroutineDispatcher;
import kotlinx.coroutines.flow.Flow;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Kotlin's suspending functions, which Spring's proxies turn into publishers. */
public final class Coroutines {
  private Coroutines() {}

  /** The type that advice gets from a suspending function with this result. */
  public static ResolvableType asSeenByAdvice(ResolvableType result) {
    return result.toClass() == Flow.class
        ? ResolvableType.forClassWithGenerics(Flux.class, result.getGeneric())
        : ResolvableType.forClassWithGenerics(Mono.class, result);
  }

  /** False for an unconfined coroutine, which runs on whichever thread starts it. */
  public static boolean isDispatched(@Nullable Object continuation) {
    return continuation instanceof Continuation<?> caller
        && caller.getContext().get(ContinuationInterceptor.Key)
            instanceof CoroutineDispatcher dispatcher
        && dispatcher.isDispatchNeeded(caller.getContext());
  }
}
