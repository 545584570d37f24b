package io.seawall.spring.support;

import org.jspecify.annotations.Nullable;

/** The caller whose request a thread is serving. In WebFlux it travels in Reactor's context. */
public record CurrentCaller(String name) {
  private static final ThreadLocal<String> ON_THREAD = new ThreadLocal<>();

  /** Null outside a request. */
  public static @Nullable String onThisThread() {
    return ON_THREAD.get();
  }

  /** Makes this the thread's caller, and returns what undoes that. */
  public Runnable enter() {
    String outer = ON_THREAD.get();
    ON_THREAD.set(name);
    return () -> ON_THREAD.set(outer);
  }
}
