package io.seawall.internal.concurrent;

import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Runs a call's steps on the thread that made it, so that a loader sees its caller's transaction
 * and tenant.
 */
public final class BlockingDriver implements Driver {
  /** Enough for a reply from Redis. More yields only take time from others while a load runs. */
  private static final int YIELDS_BEFORE_PARKING = 4;

  private static final long PARK_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  /** Once the heap has run out, a call that parks this often without a step may have lost one. */
  private static final int PARKS_WITHOUT_PROGRESS = 6;

  private enum State {
    RUNNING,
    /** It has no step to run, and yields the processor. */
    IDLE,
    PARKED,
    /** It has been given a step, and has not resumed yet. */
    WOKEN
  }

  /** An interrupt ends the call's waits but not its steps, which still have leases to release. */
  private final CompletableFuture<Void> interrupted = new CompletableFuture<>();

  private final int exhaustionsAtStart = HeapExhaustion.count();
  private final Thread thread = Thread.currentThread();
  private final Queue<Runnable> steps = new ConcurrentLinkedQueue<>();
  private final AtomicReference<State> state = new AtomicReference<>(State.RUNNING);

  /** An error has ended the call early. Its further steps fail, which gives back what they hold. */
  private volatile boolean lost;

  /** Starts a call whose steps run on this thread, and waits for its result. */
  public static <T> T await(Function<BlockingDriver, CompletableFuture<T>> call) {
    BlockingDriver driver = new BlockingDriver();
    try {
      return driver.finish(call.apply(driver));
    } catch (OutOfMemoryError e) {
      driver.lost = true;
      throw e;
    }
  }

  @Override
  public void execute(Runnable step) {
    if (lost) {
      throw new RejectedExecutionException("The call's thread has left it");
    }
    steps.add(step);
    wake();
  }

  @Override
  public <T, R> CompletableFuture<R> after(
      CompletableFuture<T> event, Function<T, CompletableFuture<R>> step) {
    return thread.equals(Thread.currentThread())
        ? Futures.after(event, this, step)
        : event.thenComposeAsync(step, this);
  }

  /** Waking the caller's thread costs more than a short step does. */
  @Override
  public <T, R> CompletableFuture<R> afterShort(
      CompletableFuture<T> event, Predicate<T> isShort, Function<T, CompletableFuture<R>> step) {
    return event.thenCompose(
        result -> isShort.test(result) ? step.apply(result) : after(event, step));
  }

  @Override
  public boolean isBlocking() {
    return true;
  }

  @Override
  public void onInterrupt(Runnable action) {
    interrupted.thenRun(action);
  }

  void moveStepsTo(Executor other) {
    for (Runnable step = steps.poll(); step != null; step = steps.poll()) {
      other.execute(step);
    }
  }

  /** Runs steps until the end, and throws its failure, if any, as it was thrown. */
  <T> T finish(CompletableFuture<T> end) {
    if (!end.isDone()) {
      SpinWaitPolicy.join();
      try {
        runUntil(end);
      } finally {
        SpinWaitPolicy.leave();
      }
    }
    try {
      return end.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException unchecked ? unchecked : e;
    }
  }

  private void runUntil(CompletableFuture<?> end) {
    end.whenComplete((result, failure) -> wake());
    for (int parks = 0; !end.isDone(); ) {
      Runnable step = steps.poll();
      if (step != null) {
        parks = 0;
        step.run();
      } else if (HeapExhaustion.count() == exhaustionsAtStart
          || ++parks % PARKS_WITHOUT_PROGRESS > 0) {
        idle(end);
      } else if (!interrupted.complete(null)) {
        // Its waits were ended the time before, so that it would leave no permit behind.
        throw HeapExhaustion.lostCall();
      }
    }
  }

  private void idle(CompletableFuture<?> end) {
    state.set(State.IDLE);
    for (int yields = 0; steps.isEmpty() && !end.isDone(); yields++) {
      if (yields >= YIELDS_BEFORE_PARKING || !SpinWaitPolicy.tryYield()) {
        park();
        break;
      }
    }
    if (state.getAndSet(State.RUNNING) == State.WOKEN) {
      SpinWaitPolicy.resumed();
    }
  }

  private void wake() {
    State was = state.getAndUpdate(now -> now == State.RUNNING ? now : State.WOKEN);
    if (was == State.IDLE || was == State.PARKED) {
      SpinWaitPolicy.woken();
    }
    if (was == State.PARKED) {
      LockSupport.unpark(thread);
    }
  }

  /**
   * Clears the interrupt flag, with which the thread would not park, and restores it afterwards.
   */
  private void park() {
    boolean flagged = Thread.interrupted();
    if (flagged && !interrupted.isDone()) {
      thread.interrupt();
      interrupted.complete(null);
      return;
    }
    if (state.compareAndSet(State.IDLE, State.PARKED)) {
      LockSupport.parkNanos(this, PARK_NANOS);
    }
    if (flagged) {
      thread.interrupt();
    }
  }
}
