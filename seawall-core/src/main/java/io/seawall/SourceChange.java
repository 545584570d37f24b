package io.seawall;

import org.jspecify.annotations.Nullable;

/**
 * A change to the source that has a result. See {@link GuardedCache#write(Object, SourceChange)}.
 */
@FunctionalInterface
public interface SourceChange<T extends @Nullable Object, E extends Exception> {
  /** Makes the change, and commits it unless a transaction is open already. */
  T make() throws E;

  /** A change that has no result. */
  @FunctionalInterface
  interface WithoutResult<E extends Exception> {
    /** Makes the change, and commits it unless a transaction is open already. */
    void make() throws E;
  }
}
