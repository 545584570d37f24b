package io.seawall.internal.redis;

import java.util.function.Supplier;

/** Commands for two keys of one server, which Redis runs in the order in which they are given. */
public final class Pipeline {
  private final BatchingConnection connection;
  private final int resent;

  Pipeline(BatchingConnection connection) {
    this.connection = connection;
    resent = connection.resent.get();
  }

  /** The commands that {@code commands} sends leave in one write. */
  public <T> T send(Supplier<T> commands) {
    return connection.sendTogether(commands);
  }

  /**
   * Lets the action add commands just before the waiting ones leave. It replaces an earlier action.
   */
  public void beforeNextBatch(Runnable action) {
    connection.beforeNextBatch.set(action);
  }

  /**
   * False if a command on this connection has been sent a second time since, and so later than it
   * was given. Also false if the connection was closed, because the next one may have taken them.
   */
  public boolean keptOrder() {
    return connection.resent.get() == resent && !connection.closed().isDone();
  }
}
