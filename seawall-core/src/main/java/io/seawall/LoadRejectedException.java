package io.seawall;

/**
 * The source could not be asked, and there was no stale value or fallback to answer with. The
 * message names the cache, the limit and the setting that changes it.
 */
public final class LoadRejectedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What stood in the way. */
  public enum Reason {
    /** The source already has all the loads that it may have. */
    SOURCE_BUSY,
    /** The source's breaker is open. */
    SOURCE_FAILING,
    /** A load of the key is taking too long. */
    SLOW_LOAD,
    /** The caller was interrupted, or Seawall was closed. */
    CANCELLED
  }

  private final Reason reason;

  /** Creates one. */
  public LoadRejectedException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  /** What stood in the way. */
  public Reason reason() {
    return reason;
  }
}
