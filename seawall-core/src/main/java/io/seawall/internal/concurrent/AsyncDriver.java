package io.seawall.internal.concurrent;

import io.seawall.LoadRejectedException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Runs calls on the node's threads. */
public final class AsyncDriver implements Driver {
  private static final int MAX_CALLS = 100_000;

  private final Executor steps;
  private final Executor loaders;
  private final Semaphore calls = new Semaphore(MAX_CALLS);

  public AsyncDriver(Executor steps, Executor loaders) {
    this.steps = steps;
    this.loaders = loaders;
  }

  @Override
  public void execute(Runnable step) {
    steps.execute(step);
  }

  @Override
  public void runLoader(Runnable loader) {
    loaders.execute(loader);
  }

  /** Starts a call, unless too many are running. Blocking calls are bounded by their threads. */
  public <T> CompletableFuture<T> start(Supplier<CompletableFuture<T>> call) {
    if (!calls.tryAcquire()) {
      return CompletableFuture.failedFuture(
          new LoadRejectedException(
              LoadRejectedException.Reason.SOURCE_BUSY,
              MAX_CALLS + " asynchronous reads are already under way on this node"));
    }
    return Futures.attempt(call).whenComplete((result, failure) -> calls.release());
  }
}
