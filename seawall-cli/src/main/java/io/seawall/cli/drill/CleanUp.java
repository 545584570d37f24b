package io.seawall.cli.drill;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Runs a step of cleaning up on another thread, where Ctrl-C's interrupt cannot cut it short. */
final class CleanUp {
  interface Step {
    void run() throws Exception;
  }

  private CleanUp() {}

  static void run(String what, Step step) {
    CompletableFuture<Void> done = new CompletableFuture<>();
    Runnable task =
        () -> {
          try {
            step.run();
            done.complete(null);
          } catch (Throwable failure) {
            done.completeExceptionally(failure);
          }
        };
    new Thread(task, "drill-clean-up").start();
    try {
      done.join();
    } catch (CompletionException e) {
      throw new DrillException("cannot " + what, e);
    }
  }
}
