package io.seawall.internal.concurrent;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Runs a call on the caller's thread until its loader has been called, and then on the node's
 * threads. An asynchronous loader so starts with its caller's thread-local state.
 */
public final class HandoffDriver implements Driver {
  private final BlockingDriver caller = new BlockingDriver();
  private final CompletableFuture<Void> handedOff = new CompletableFuture<>();
  private final Executor handoffExecutor;

  public HandoffDriver(Executor handoffExecutor) {
    this.handoffExecutor = handoffExecutor;
  }

  /** Runs steps on this thread until the call ends, or is handed off. */
  public void runUntilHandoff(CompletableFuture<?> call) {
    caller.finish(CompletableFuture.anyOf(Futures.succeeds(call), handedOff));
  }

  /** Frees the caller's thread, on which it must be called. The call can then no longer load. */
  public void handOff() {
    handedOff.complete(null);
    caller.moveStepsTo(handoffExecutor);
  }

  public boolean isHandedOff() {
    return handedOff.isDone();
  }

  @Override
  public void execute(Runnable step) {
    caller.execute(step);
    if (isHandedOff()) {
      caller.moveStepsTo(handoffExecutor);
    }
  }

  @Override
  public void onInterrupt(Runnable action) {
    caller.onInterrupt(action);
  }
}
