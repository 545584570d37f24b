package io.seawall.spring.support;

import org.jspecify.annotations.Nullable;

/** A run of an annotated method, with its arguments and its other advice. */
@FunctionalInterface
public interface Invocation {
  @Nullable Object run() throws Throwable;
}
