package io.seawall.spring.caching;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/** How a method hands over a result that comes later: in a future, or in a reactive type. */
interface Deferral {
  boolean REACTOR =
      ClassUtils.isPresent("reactor.core.publisher.Mono", Deferral.class.getClassLoader());

  /** Gets the value out of what the method returned. */
  interface Unwrapper {
    CompletionStage<?> valueOf(Object returned);
  }

  /** What to return in the method's place. The read is told how to unwrap, in case it loads. */
  Object wrap(Function<Unwrapper, CompletableFuture<?>> read);

  /** The type of the value in a return type. */
  ResolvableType valueType(ResolvableType returnType);

  /** Null if a method with this return type has its result when it returns. */
  static @Nullable Deferral of(Class<?> returnType) {
    if (returnType == CompletableFuture.class || returnType == CompletionStage.class) {
      return new InFuture();
    }
    return REACTOR ? ReactiveDeferral.of(returnType) : null;
  }

  /** The read starts at the call. */
  final class InFuture implements Deferral {
    @Override
    public Object wrap(Function<Unwrapper, CompletableFuture<?>> read) {
      return read.apply(returned -> (CompletionStage<?>) returned);
    }

    @Override
    public ResolvableType valueType(ResolvableType returnType) {
      return returnType.getGeneric();
    }
  }
}
