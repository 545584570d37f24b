package io.seawall.cli.drill;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CountDownLatch;

/** A load that is stopped between reading its row and returning it. */
public final class Hold {
  private final CountDownLatch reached = new CountDownLatch(1);
  private final CountDownLatch released = new CountDownLatch(1);

  Hold() {}

  /** Waits until the load has read its row. */
  public void awaitReached() throws InterruptedException {
    if (!reached.await(30, SECONDS)) {
      throw new DrillException("a read of an uncached key got no row from the database in 30 s");
    }
  }

  public void release() {
    released.countDown();
  }

  /** Bounded, because a cache may rightly make a write wait for the load that is held. */
  void stay() throws InterruptedException {
    reached.countDown();
    released.await(500, MILLISECONDS);
  }
}
