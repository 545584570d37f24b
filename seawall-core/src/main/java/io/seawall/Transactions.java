package io.seawall;

import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Tells Seawall of the application's transactions. Inside one:
 *
 * <ul>
 *   <li>writes to a cache take effect after the commit, and until then only the transaction sees
 *       them;
 *   <li>what it loads stays its own until it commits, unless it is read-only;
 *   <li>nothing is stored from a snapshot that may be older than a write to the key;
 *   <li>it has a connection already, so it waits neither for a permit nor for a loader without one.
 * </ul>
 */
@FunctionalInterface
public interface Transactions {
  /** The calling thread's transaction, the same instance for as long as it lasts, or null. */
  @Nullable Transaction current();

  /** A transaction on the source. */
  interface Transaction {
    /** Whether it is certain to write nothing. */
    boolean isReadOnly();

    /** Whether it has been rolled back to a savepoint. Its puts then count as invalidations. */
    default boolean isPartlyRolledBack() {
      return false;
    }

    /** The time since it began, or more. */
    Duration age();

    /**
     * Runs the action just before the commit, or at once if that has begun. It records the
     * transaction's write intent. The default costs a round trip to Redis for each write.
     */
    default void beforeCommit(Runnable action) {
      action.run();
    }

    /**
     * Runs the action when the transaction ends, with true after a commit, false after a rollback,
     * and null if the outcome is unknown or a part of it was rolled back.
     */
    void afterCompletion(Consumer<@Nullable Boolean> committed);
  }
}
