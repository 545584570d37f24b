package io.seawall.testing;

import io.seawall.internal.time.NodeClock;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;

/** Stops one thread inside the library, at a place where it reads the clock. */
public final class Pauses {
  private static final String THREAD = "pausable";

  private Pauses() {}

  /** Stops a {@link #pausable} task when it reads the clock within that method. */
  public static NodeClock pausingIn(Class<?> type, String method, Gate gate) {
    return pausingIn(type, method, gate, () -> 0);
  }

  /** The same for a clock that runs ahead by so many milliseconds. */
  public static NodeClock pausingIn(Class<?> type, String method, Gate gate, LongSupplier lead) {
    String call = type.getName() + "." + method + "(";
    return new NodeClock(
        () -> {
          if (Thread.currentThread().getName().equals(THREAD)
              && StackWalker.getInstance()
                  .walk(frames -> frames.anyMatch(frame -> frame.toString().contains(call)))) {
            gate.pass();
          }
          return lead.getAsLong();
        });
  }

  public static CompletableFuture<Void> pausable(Runnable task) {
    return CompletableFuture.runAsync(task, run -> new Thread(run, THREAD).start());
  }
}
