package io.seawall.spring.config;

import io.seawall.Transactions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The transaction that Spring has bound to a thread. Only that thread uses it. */
final class SpringTransaction implements Transactions.Transaction, TransactionSynchronization {
  static final TransactionExecutionListener WATCHER =
      new TransactionExecutionListener() {
        @Override
        public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
          if (failure == null) {
            bound(Duration.ZERO);
          }
        }
      };

  /** The age of a transaction whose manager is not a bean, so that nobody saw it begin. */
  private static final Duration UNKNOWN_AGE = Duration.ofDays(1);

  private static final Logger LOG = LoggerFactory.getLogger(SpringTransaction.class);

  private final List<Consumer<@Nullable Boolean>> actions = new ArrayList<>();
  private final List<Runnable> preparations = new ArrayList<>();
  private final boolean readOnly = TransactionSynchronizationManager.isCurrentTransactionReadOnly();
  private final long began;
  private boolean partlyRolledBack;
  private boolean completing;
  private boolean ended;

  private SpringTransaction(Duration age) {
    began = System.nanoTime() - age.toNanos();
  }

  static Transactions.@Nullable Transaction current() {
    SpringTransaction transaction = bound(UNKNOWN_AGE);
    return transaction == null || transaction.ended ? null : transaction;
  }

  private static @Nullable SpringTransaction bound(Duration ageIfNew) {
    if (!TransactionSynchronizationManager.isActualTransactionActive()
        || !TransactionSynchronizationManager.isSynchronizationActive()) {
      return null;
    } else if (TransactionSynchronizationManager.getResource(WATCHER)
        instanceof SpringTransaction known) {
      return known;
    }
    SpringTransaction transaction = new SpringTransaction(ageIfNew);
    TransactionSynchronizationManager.registerSynchronization(transaction);
    transaction.resume();
    return transaction;
  }

  @Override
  public boolean isReadOnly() {
    return readOnly;
  }

  @Override
  public boolean isPartlyRolledBack() {
    return partlyRolledBack;
  }

  @Override
  public Duration age() {
    return Duration.ofNanos(System.nanoTime() - began);
  }

  @Override
  public void beforeCommit(Runnable action) {
    if (completing) {
      action.run();
    } else {
      preparations.add(action);
    }
  }

  /** This follows the application's own callbacks before the commit, which may write too. */
  @Override
  public void beforeCompletion() {
    completing = true;
    preparations.forEach(Runnable::run);
  }

  @Override
  public void afterCompletion(Consumer<@Nullable Boolean> committed) {
    actions.add(committed);
  }

  /** First, so that the application's own callbacks after the commit read fresh values. */
  @Override
  public int getOrder() {
    return Ordered.HIGHEST_PRECEDENCE;
  }

  @Override
  public void suspend() {
    TransactionSynchronizationManager.unbindResource(WATCHER);
  }

  @Override
  public void resume() {
    TransactionSynchronizationManager.bindResource(WATCHER, this);
  }

  @Override
  public void savepointRollback(Object savepoint) {
    partlyRolledBack = true;
  }

  @Override
  public void afterCommit() {
    end(partlyRolledBack ? null : Boolean.TRUE);
  }

  @Override
  public void afterCompletion(int status) {
    suspend();
    end(status == STATUS_ROLLED_BACK ? Boolean.FALSE : null);
  }

  private void end(@Nullable Boolean committed) {
    ended = true;
    for (Consumer<@Nullable Boolean> action : actions) {
      try {
        action.accept(committed);
      } catch (RuntimeException e) {
        // The transaction is over, and must not be reported as failed.
        LOG.warn("A cache could not be written after its transaction", e);
      }
    }
    actions.clear();
  }
}
