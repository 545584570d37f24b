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
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** The threads of one run, and their pace. Callers are numbered from zero. */
final class Callers {
  /** A caller's mean pause between reads. */
  private static final int PAUSE_MILLIS = 20;

  private final ExecutorService threads = Executors.newCachedThreadPool();

  private interface Caller {
    void run(int number) throws InterruptedException;
  }

  /** Each caller pauses and reads, at least once, for as long as the condition holds. */
  List<Stage.Task> repeating(BooleanSupplier condition, IntConsumer read) {
    return forEach(
        caller -> {
          do {
            Thread.sleep(ThreadLocalRandom.current().nextInt(2 * PAUSE_MILLIS + 1));
            read.accept(caller);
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
    threads.awaitTermination(10, SECONDS);
  }

  private static List<Stage.Task> forEach(Caller caller) {
    return IntStream.range(0, Stage.CALLERS)
        .<Stage.Task>mapToObj(i -> () -> caller.run(i))
        .toList();
  }
}
