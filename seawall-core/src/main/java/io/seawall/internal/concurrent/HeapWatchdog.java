package io.seawall.internal.concurrent;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Repairs a node after the heap has run out. That can end any thread and break any chain of
 * futures, handlers of failures included, so no step can be trusted to have cleaned up. Once there
 * is room again, the node restarts its background work. What was under way then, and still is a
 * second later, it gives up.
 */
public final class HeapWatchdog {
  private static final Logger LOG = LoggerFactory.getLogger(HeapWatchdog.class);
  private static final long CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final List<Runnable> restarts = new CopyOnWriteArrayList<>();

  /** Each lists some work that is under way, and returns the step that gives it up. */
  private final List<Supplier<Runnable>> sweeps = new CopyOnWriteArrayList<>();

  private final Thread thread;
  private volatile boolean closed;
  private int repaired = HeapExhaustion.count();

  HeapWatchdog(ThreadFactory threads) {
    thread = threads.newThread(this::watch);
  }

  /** Restarts run in the order in which they were added. */
  public void restarts(Runnable restart) {
    restarts.add(restart);
  }

  /** {@code giveUp} must do no harm to work that has ended meanwhile. */
  public <T> void givesUp(Supplier<? extends Collection<T>> underWay, Consumer<T> giveUp) {
    sweeps.add(
        () -> {
          List<T> listed = List.copyOf(underWay.get());
          return () -> listed.forEach(giveUp);
        });
  }

  public void start() {
    thread.start();
  }

  void close() {
    closed = true;
    LockSupport.unpark(thread);
  }

  /** Runs background work, which must not end its thread or its schedule, however it fails. */
  static void runSafely(Runnable task) {
    try {
      task.run();
    } catch (OutOfMemoryError e) {
      HeapExhaustion.note();
      log(e);
    } catch (RuntimeException | Error e) {
      log(e);
    }
  }

  private static void log(Throwable failure) {
    try {
      LOG.error("A background task of Seawall failed", failure);
    } catch (RuntimeException | Error noRoomToLog) {
      // The repair is logged once there is room.
    }
  }

  private void watch() {
    boolean canCheck = HeapExhaustion.canBeChecked();
    Runnable round = () -> repairIfDue(canCheck);
    while (!closed) {
      runSafely(round);
    }
  }

  /** There is room again when a whole round has passed without a further error. */
  private void repairIfDue(boolean canCheck) {
    int before = HeapExhaustion.count();
    LockSupport.parkNanos(CHECK_NANOS);
    if (canCheck) {
      HeapExhaustion.check();
    }
    if (before == repaired || before != HeapExhaustion.count() || closed) {
      return;
    }
    repaired = before;
    restarts.forEach(HeapWatchdog::runSafely);
    // The restart fails the waiting commands, so a lost call may take a few more steps.
    LockSupport.parkNanos(CHECK_NANOS);
    List<Runnable> giveUps = sweeps.stream().map(Supplier::get).toList();
    LOG.warn(
        "The heap ran out. Seawall restarts its background work, and checks its local entries again.");
    LockSupport.parkNanos(GRACE_NANOS);
    if (!closed) {
      giveUps.forEach(HeapWatchdog::runSafely);
    }
  }
}
