package io.seawall.spring.caching;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;

/** How a method hands over a result that comes later: in a future, or in a reactive type. */
interface AsyncReturnAdapter {
  /** What to return in the method's place. */
  Object resultOf(CachedCall call);

  /** What to return for a call in which Spring makes the given writes. */
  Object withWrites(Object result, DeferredWrites writes);

  /** The type of the value in a return type. */
  ResolvableType valueType(ResolvableType returnType);

  /** Null if a method with this return type has its result when it returns. */
  static @Nullable AsyncReturnAdapter of(Class<?> returnType) {
    if (returnType == CompletableFuture.class || returnType == CompletionStage.class) {
      return new FutureDeferral();
    }
    return Libraries.REACTOR ? ReactiveDeferral.of(returnType) : null;
  }
}
