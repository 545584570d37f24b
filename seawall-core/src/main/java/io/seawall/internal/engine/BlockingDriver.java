package io.seawall.internal.engine;

import io.seawall.internal.concurrent.SpinWaitPolicy;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs a blocking call's steps, except those of {@link ReadContext#rightAfter}, on the thread that
 * made it. This is how one chain of futures serves blocking and asynchronous calls alike, and why a
 * loader sees its caller's transaction and tenant.
 */
final class BlockingDriver implements Executor {
  private static final int TURNS_BEFORE_SLEEP = 16;

  private enum State {
    RUNNING,
    /** It has nothing to do, and lets others run. */
    IDLE,
    ASLEEP,
    /** It has been given something to do, and has yet to notice. */
    ANSWERED
  }

  /** An interrupt ends the call's waits but not its steps, which still have leases to return. */
  final CompletableFuture<Void> interrupted = new CompletableFuture<>();

  /** Completes when the thread has gone back to its caller with the call unfinished. */
  final CompletableFuture<Void> left = new CompletableFuture<>();

  private final @Nullable Executor handoffExecutor;
  private final Thread thread = Thread.currentThread();
  private final Queue<Runnable> steps = new ConcurrentLinkedQueue<>();
  private final AtomicReference<State> state = new AtomicReference<>(State.RUNNING);

  /** A thread that stays until the end. */
  BlockingDriver() {
    this(null);
  }

  /**
   * With an {@code handoffExecutor} for the remaining steps, the thread may leave before the end.
   */
  BlockingDriver(@Nullable Executor handoffExecutor) {
    this.handoffExecutor = handoffExecutor;
  }

  @Override
  public void execute(Runnable step) {
    steps.add(step);
    wake();
    passOnSteps();
  }

  boolean isCurrent() {
    return thread.equals(Thread.currentThread());
  }

  boolean mayLeave() {
    return handoffExecutor != null;
  }

  /** Called on this thread, so that no step that counts on it is running meanwhile. */
  void leave() {
    left.complete(null);
    passOnSteps();
  }

  private void passOnSteps() {
    if (handoffExecutor != null && left.isDone()) {
      for (Runnable step = steps.poll(); step != null; step = steps.poll()) {
        handoffExecutor.execute(step);
      }
    }
  }

  /** Starts work whose steps run on this thread, and waits for its end. */
  static void await(Function<BlockingDriver, CompletableFuture<Void>> work) {
    BlockingDriver thread = new BlockingDriver();
    thread.finish(work.apply(thread));
  }

  /** Runs steps until the end, and throws its failure, if any, as it was thrown. */
  void finish(CompletableFuture<?> end) {
    if (!end.isDone()) {
      SpinWaitPolicy.join();
      try {
        runUntil(end);
      } finally {
        SpinWaitPolicy.leave();
      }
    }
    try {
      end.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException unchecked ? unchecked : e;
    }
  }

  private void runUntil(CompletableFuture<?> end) {
    end.whenComplete((result, failure) -> wake());
    while (!end.isDone()) {
      Runnable step = steps.poll();
      if (step != null) {
        step.run();
      } else {
        idle(end);
      }
    }
  }

  private void idle(CompletableFuture<?> end) {
    state.set(State.IDLE);
    for (int turns = 0; steps.isEmpty() && !end.isDone(); turns++) {
      if (turns >= TURNS_BEFORE_SLEEP || !SpinWaitPolicy.giveWay()) {
        sleep();
        break;
      }
    }
    if (state.getAndSet(State.RUNNING) == State.ANSWERED) {
      SpinWaitPolicy.resumed();
    }
  }

  private void wake() {
    State was = state.getAndUpdate(now -> now == State.RUNNING ? now : State.ANSWERED);
    if (was == State.IDLE || was == State.ASLEEP) {
      SpinWaitPolicy.answered();
    }
    if (was == State.ASLEEP) {
      LockSupport.unpark(thread);
    }
  }

  /** Sleeps with the interrupt flag down, since it would not sleep otherwise, and restores it. */
  private void sleep() {
    boolean flagged = Thread.interrupted();
    if (flagged && !interrupted.isDone()) {
      thread.interrupt();
      interrupted.complete(null);
      return;
    }
    if (state.compareAndSet(State.IDLE, State.ASLEEP)) {
      LockSupport.park(this);
    }
    if (flagged) {
      thread.interrupt();
    }
  }
}
