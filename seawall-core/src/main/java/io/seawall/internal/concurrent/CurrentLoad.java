package io.seawall.internal.concurrent;

import org.jspecify.annotations.Nullable;

/**
 * The load whose loader runs on this thread. It has no type here, so the API can use this class.
 */
public final class CurrentLoad {
  private static final ThreadLocal<@Nullable Object> LOAD = new ThreadLocal<>();

  private CurrentLoad() {}

  public static <T> @Nullable T get(Class<T> type) {
    return type.cast(LOAD.get());
  }

  public static void set(@Nullable Object load) {
    LOAD.set(load);
  }
}
