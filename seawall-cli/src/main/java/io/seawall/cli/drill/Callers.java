package io.seawall.cli.drill;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The threads of one run, and their pace. Callers are numbered from zero. */
final class Callers {
  /** A caller's mean pause between reads. */
  private static final int PAUSE_MILLIS = 20;

  /** The reads a second of callers who are answered at once. */
  static final int FULL_PACE = Stage.CALLERS * 1000 / PAUSE_MILLIS;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final @Nullable ArrivalSchedule schedule;

  /** One read, whose time counts from {@code arrivalNanos}. */
  interface Read {
    void run(int caller, long arrivalNanos);
  }

  private interface Caller {
    void run(int number) throws InterruptedException;
  }

  Callers(Arrivals arrivals, int arrivalsPerSecond) {
    schedule =
        arrivals == Arrivals.INDEPENDENT
            ? new ArrivalSchedule(arrivalsPerSecond, ArrivalSchedule.THREADS)
            : null;
  }

  /**
   * Each caller pauses and reads, at least once, for as long as the condition holds. With
   * independent arrivals, reads follow the schedule instead.
   */
  List<Stage.Task> repeating(BooleanSupplier condition, Read read) {
    if (schedule != null) {
      return List.of(schedule.arriving(condition, read));
    }
    return forEach(
        caller -> {
          do {
            Thread.sleep(ThreadLocalRandom.current().nextInt(2 * PAUSE_MILLIS + 1));
            read.run(caller, System.nanoTime());
          } while (condition.getAsBoolean() && !threads.isShutdown());
        });
  }

  List<Stage.Task> workingThrough(List<String> requests, ObjIntConsumer<String> read) {
    AtomicInteger next = new AtomicInteger();
    return forEach(
        caller -> {
          for (int i = next.getAndIncrement();
              i < requests.size() && !threads.isShutdown();
              i = next.getAndIncrement()) {
            read.accept(requests.get(i), caller);
          }
        });
  }

  void together(List<Stage.Task> tasks) throws InterruptedException {
    CountDownLatch ready = new CountDownLatch(tasks.size());
    List<Future<?>> running = new ArrayList<>();
    for (Stage.Task task : tasks) {
      running.add(
          threads.submit(
              () -> {
                ready.countDown();
                ready.await();
                task.run();
                return null;
              }));
    }
    for (Future<?> task : running) {
      try {
        task.get();
      } catch (ExecutionException e) {
        throw new DrillException("the storm could not go on", e);
      }
    }
  }

  void stop() throws InterruptedException {
    threads.shutdownNow();
    if (schedule != null) {
      schedule.stop();
    }
    threads.awaitTermination(10, SECONDS);
  }

  private static List<Stage.Task> forEach(Caller caller) {
    return IntStream.range(0, Stage.CALLERS)
        .<Stage.Task>mapToObj(i -> () -> caller.run(i))
        .toList();
  }
}
