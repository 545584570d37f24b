package io.seawall.spring.support;

import java.time.Duration;
import java.util.stream.Stream;
import kotlin.coroutines.Continuation;
import kotlin.coroutines.ContinuationInterceptor;
import kotlinx.coroutines.CoroutineDispatcher;
import kotlinx.coroutines.ExecutorsKt;
import kotlinx.coroutines.flow.Flow;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.Advised;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Kotlin's suspending functions, which Spring's proxies turn into publishers. */
public final class Coroutines {
  private static final boolean PROXY_UNBOXES = proxyUnboxes();

  private Coroutines() {}

  /** The type that advice gets from a suspending function with this result. */
  public static ResolvableType asSeenByAdvice(ResolvableType result) {
    return result.toClass() == Flow.class
        ? ResolvableType.forClassWithGenerics(Flux.class, result.getGeneric())
        : ResolvableType.forClassWithGenerics(Mono.class, result);
  }

  /** False for an unconfined coroutine, which runs on whichever thread starts it. */
  public static boolean isDispatched(@Nullable Object continuation) {
    return dispatcherOf(continuation) != null;
  }

  /**
   * Holds a result back until the caller has suspended. An older Spring's proxy returns an earlier
   * one directly, without unboxing a value class, and the caller then fails with a {@code
   * ClassCastException}. With a dispatcher of one thread this is certain to work. Otherwise it
   * works as a round trip to Redis would.
   */
  public static @Nullable Object afterSuspension(
      @Nullable Object result, @Nullable Object continuation) {
    if (PROXY_UNBOXES || !(result instanceof Mono<?> value)) {
      return result;
    }
    Mono<?> later = value.delayElement(Duration.ofMillis(1), Schedulers.boundedElastic());
    CoroutineDispatcher dispatcher = dispatcherOf(continuation);
    return dispatcher == null
        ? later
        : later.publishOn(Schedulers.fromExecutor(ExecutorsKt.asExecutor(dispatcher)));
  }

  /** Spring AOP unboxes value classes since 7.1. Nothing public tells that. */
  private static boolean proxyUnboxes() {
    try {
      Class<?> utils =
          ClassUtils.forName(
              "org.springframework.aop.framework.CoroutinesUtils", Advised.class.getClassLoader());
      return Stream.of(utils.getDeclaredMethods())
          .anyMatch(method -> method.getName().equals("findUnboxMethod"));
    } catch (ClassNotFoundException renamed) {
      return false;
    }
  }

  private static @Nullable CoroutineDispatcher dispatcherOf(@Nullable Object continuation) {
    return continuation instanceof Continuation<?> caller
            && caller.getContext().get(ContinuationInterceptor.Key)
                instanceof CoroutineDispatcher dispatcher
            && dispatcher.isDispatchNeeded(caller.getContext())
        ? dispatcher
        : null;
  }
}
