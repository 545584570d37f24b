package io.seawall.spring.caching;

import org.jspecify.annotations.Nullable;

/** A run of an annotated method, with its arguments and its other advice. */
@FunctionalInterface
interface Invocation {
  @Nullable Object run() throws Throwable;
}
