package io.seawall.internal.model;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.function.Consumer;

/**
 * A step that a hot method seldom takes, kept out of that method's machine code. The JIT compiler
 * would copy the step in, and then find the method too large to copy into its own callers. It
 * cannot see through a method handle that is not a constant.
 */
public final class Detour<T> {
  private static final MethodHandle ACCEPT = accept();

  private final MethodHandle step;

  public Detour(Consumer<T> step) {
    this.step = ACCEPT.bindTo(step);
  }

  public void take(T argument) {
    try {
      step.invokeExact(argument);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new AssertionError("A consumer throws no checked exception", e);
    }
  }

  private static MethodHandle accept() {
    try {
      return MethodHandles.publicLookup()
          .findVirtual(Consumer.class, "accept", methodType(void.class, Object.class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Every consumer accepts", e);
    }
  }
}
