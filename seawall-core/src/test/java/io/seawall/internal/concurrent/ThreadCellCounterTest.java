package io.seawall.internal.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ThreadCellCounterTest {
  @Test
  void losesNothingWithMoreThreadsThanCells() throws InterruptedException {
    ThreadCellCounter tally = new ThreadCellCounter();
    Runnable count = () -> IntStream.range(0, 100_000).forEach(i -> tally.increment());
    List<Thread> threads = Stream.generate(() -> new Thread(count)).limit(200).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }

    assertThat(tally.sum()).isEqualTo(20_000_000);
  }
}
