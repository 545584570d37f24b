package io.seawall.internal.concurrent;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Method handles of lambdas, which throw no checked exception. */
public final class Handles {
  private Handles() {}

  public static MethodHandle of(Supplier<?> supplier) {
    return bound(Supplier.class, supplier, "get", methodType(Object.class));
  }

  /** A handle that {@link #apply} can call. It returns null. */
  static MethodHandle of(Consumer<?> consumer) {
    return bound(Consumer.class, consumer, "accept", methodType(void.class, Object.class))
        .asType(methodType(Object.class, Object.class));
  }

  /** Calls a handle from one object to another. */
  public static Object apply(MethodHandle handle, Object argument) {
    try {
      return handle.invokeExact(argument);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError("The handle declares no checked exception", e);
    }
  }

  private static MethodHandle bound(Class<?> type, Object lambda, String name, MethodType method) {
    try {
      return MethodHandles.publicLookup().findVirtual(type, name, method).bindTo(lambda);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(type + " has no method " + name, e);
    }
  }
}
