package io.seawall;

import io.seawall.internal.concurrent.CurrentLoad;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A loader's say in what becomes of its result. */
public interface LoadControl {
  /**
   * The control of the loader that is running on this thread.
   *
   * @throws IllegalStateException outside a loader
   */
  static LoadControl current() {
    LoadControl control = CurrentLoad.get(LoadControl.class);
    if (control == null) {
      throw new IllegalStateException("No loader is running on this thread");
    }
    return control;
  }

  /** Hands the result to the callers who wait for it on this node, and keeps it nowhere. */
  void doNotStore();

  /**
   * Gives the result a tag, for {@link Seawall#invalidateTag}. In a bulk load, each value gets it.
   */
  void tag(String tag);

  /**
   * Makes reads a part of this load although they begin on another thread. They may then use its
   * permit, and if one brings a stale value or a fallback, the load's result is not stored.
   *
   * <p>There is no need for this on the loader's own thread, or in a stage that a read of the load
   * runs as it completes. An {@code Async} stage needs it, and so does one that another future or a
   * thread in {@code join} may come to run.
   */
  <T extends @Nullable Object> T within(Supplier<T> reads);
}
