package io.seawall.testing;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Stops threads at a known point until the test lets them go on. It ignores interrupts. */
public final class Gate {
  private final CompletableFuture<Void> opened =
      new CompletableFuture<Void>().orTimeout(60, TimeUnit.SECONDS);
  private final AtomicInteger arrivals = new AtomicInteger();

  public void pass() {
    arrivals.incrementAndGet();
    opened.join();
  }

  public void awaitArrival() {
    awaitArrivals(1);
  }

  public void awaitArrivals(int count) {
    Fleet.eventually().until(arrivals::get, arrived -> arrived >= count);
  }

  public void open() {
    opened.complete(null);
  }
}
