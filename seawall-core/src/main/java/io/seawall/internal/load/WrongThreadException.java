package io.seawall.internal.load;

/** A key has another encoding on the loader's thread, so that thread has another tenant. */
public final class WrongThreadException extends IllegalStateException {
  private static final long serialVersionUID = 1;

  WrongThreadException(String cache) {
    super(
        "The keys of cache '"
            + cache
            + "' depend on their caller's thread, so they cannot be loaded on another. Use get, or"
            + " give the builder an executor that carries the thread's state along.");
  }
}
