package io.seawall;

import io.seawall.internal.engine.LoadScope;

/** A loader's say in what becomes of its result. */
public interface LoadControl {
  /**
   * The control of the loader that is running on this thread.
   *
   * @throws IllegalStateException outside a loader
   */
  static LoadControl current() {
    LoadControl control = LoadScope.current();
    if (control == null) {
      throw new IllegalStateException("No loader is running on this thread");
    }
    return control;
  }

  /** Hands the result to the callers who wait for it on this node, and keeps it nowhere. */
  void doNotStore();
}
