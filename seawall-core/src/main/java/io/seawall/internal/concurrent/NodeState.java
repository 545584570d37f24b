package io.seawall.internal.concurrent;

import java.util.concurrent.atomic.AtomicBoolean;

/** Whether a node accepts reads and writes. */
public final class NodeState {
  /** For the values of asynchronous puts that Redis has not answered. */
  public final ByteBudget asyncPuts = new ByteBudget(Runtime.getRuntime().maxMemory() / 8);

  private final AtomicBoolean closed = new AtomicBoolean();
  private final boolean writesOnly;

  public NodeState(boolean writesOnly) {
    this.writesOnly = writesOnly;
  }

  /** True for the first call only. */
  public boolean close() {
    return !closed.getAndSet(true);
  }

  public boolean isClosed() {
    return closed.get();
  }

  public void checkOpen() {
    if (closed.get()) {
      throw new IllegalStateException("This Seawall has been closed");
    }
  }

  public void checkReadable() {
    checkOpen();
    if (writesOnly) {
      throw new IllegalStateException(
          "This Seawall cannot read, because it was built with writesOnly()");
    }
  }
}
