package io.seawall.spring;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** What cached methods read: it counts their runs, and can hold them up or fail them. */
final class Source {
  private final AtomicInteger loads = new AtomicInteger();
  private volatile CountDownLatch gate = new CountDownLatch(0);
  private volatile Throwable failure;
  private volatile boolean waitedFor;
  volatile String version = "v1";

  /** The version as it was when the run began. */
  String read() {
    String seen = version;
    Throwable trouble = failure;
    loads.incrementAndGet();
    CountDownLatch awaited = gate;
    if (awaited.getCount() > 0) {
      waitedFor = true;
    }
    try {
      awaited.await();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    return trouble == null ? seen : Source.<RuntimeException>raise(trouble);
  }

  int loads() {
    return loads.get();
  }

  /** Whether a run has been held up since {@link #hold}. */
  boolean isWaitedFor() {
    return waitedFor;
  }

  void hold() {
    waitedFor = false;
    gate = new CountDownLatch(1);
  }

  void release() {
    gate.countDown();
  }

  void failWith(Throwable trouble) {
    failure = trouble;
  }

  void reset() {
    release();
    loads.set(0);
    failure = null;
    version = "v1";
  }

  @SuppressWarnings("unchecked")
  private static <E extends Throwable> String raise(Throwable trouble) throws E {
    throw (E) trouble;
  }
}
