package io.seawall.soak;

import io.seawall.Transactions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A writer's transaction, which tells Seawall of its steps as a framework would. */
final class Transaction implements Transactions.Transaction {
  private static final ThreadLocal<Transaction> CURRENT = new ThreadLocal<>();

  private final long start = Time.now();
  private final List<Runnable> beforeCommit = new ArrayList<>();
  private final List<Consumer<@Nullable Boolean>> afterCompletion = new ArrayList<>();

  private Transaction() {}

  static @Nullable Transaction current() {
    return CURRENT.get();
  }

  static void run(Runnable work, Runnable commit) {
    Transaction transaction = new Transaction();
    boolean committed = false;
    try {
      CURRENT.set(transaction);
      work.run();
      transaction.beforeCommit.forEach(Runnable::run);
      commit.run();
      committed = true;
    } finally {
      CURRENT.remove();
      // An iterator would need room on the heap.
      for (int i = 0; i < transaction.afterCompletion.size(); i++) {
        transaction.afterCompletion.get(i).accept(committed);
      }
    }
  }

  @Override
  public boolean isReadOnly() {
    return false;
  }

  @Override
  public Duration age() {
    return Duration.ofNanos(Time.now() - start);
  }

  @Override
  public void beforeCommit(Runnable action) {
    beforeCommit.add(action);
  }

  @Override
  public void afterCompletion(Consumer<@Nullable Boolean> committed) {
    afterCompletion.add(committed);
  }
}
