package io.seawall.benchmarks.sliced;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** The threads that perform one job, a slice at a time. */
final class Crew implements AutoCloseable {
  /** How many operations were made, and when the last of them ended. */
  record Work(long operations, long nanos) {}

  private final Job job;
  private final ExecutorService threads;

  /** Each thread's next step. They go up by the number of threads, and so never meet. */
  private final long[] steps;

  private volatile boolean working;

  Crew(Job job, int size) {
    this.job = job;
    threads = Executors.newFixedThreadPool(size);
    steps = LongStream.range(0, size).toArray();
  }

  /** Steps that are under way when the time is up are finished, and their time is counted. */
  Work work(Duration slice) throws InterruptedException, ExecutionException {
    CountDownLatch ready = new CountDownLatch(steps.length);
    CountDownLatch go = new CountDownLatch(1);
    CountDownLatch oneEnded = new CountDownLatch(1);
    working = true;
    List<Future<Long>> counts = new ArrayList<>();
    for (int n = 0; n < steps.length; n++) {
      int thread = n;
      counts.add(
          threads.submit(
              () -> {
                ready.countDown();
                go.await();
                try {
                  return loop(thread);
                } finally {
                  oneEnded.countDown();
                }
              }));
    }
    ready.await();
    long start = System.nanoTime();
    go.countDown();
    var unused = oneEnded.await(slice.toNanos(), TimeUnit.NANOSECONDS);
    working = false;
    long operations = 0;
    for (Future<Long> count : counts) {
      operations += count.get();
    }
    return new Work(operations, System.nanoTime() - start);
  }

  private long loop(int thread) {
    long step = steps[thread];
    long operations = 0;
    int made;
    do {
      made = job.perform(step);
      operations += made;
      step += steps.length;
    } while (made > 0 && working);
    steps[thread] = step;
    return operations;
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
