package io.seawall;

/**
 * Carries a loader's checked exception as its cause. Unchecked ones reach the caller as they are.
 */
public final class LoadFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Creates one for the named cache. */
  public LoadFailedException(String cache, Throwable cause) {
    super("The loader of cache '" + cache + "' threw " + cause, cause);
  }
}
