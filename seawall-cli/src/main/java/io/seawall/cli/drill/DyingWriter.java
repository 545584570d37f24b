package io.seawall.cli.drill;

import java.sql.SQLException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * A node whose writes stop for good right after their commits. With its link cut as well, the other
 * nodes cannot tell it from a killed one.
 */
final class DyingWriter implements AutoCloseable {
  private final Contender.Node node;
  private final Table table;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  DyingWriter(Contender.Node node, Table table) {
    this.node = node;
    this.table = table;
  }

  /** Returns the version that it committed. */
  long commit(String key) throws InterruptedException {
    CompletableFuture<Long> version = new CompletableFuture<>();
    threads.execute(
        () -> {
          try {
            node.write(
                key,
                () -> {
                  version.complete(table.update(key));
                  stayUntilClosed();
                });
          } catch (SQLException | RuntimeException e) {
            version.completeExceptionally(e);
          }
        });
    try {
      return version.get();
    } catch (ExecutionException e) {
      throw new DrillException("the writer could not commit", e);
    }
  }

  private static void stayUntilClosed() {
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException closed) {
      throw new CancellationException("the run is over");
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    node.close();
  }
}
