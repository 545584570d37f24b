package io.seawall.spring;

import org.jspecify.annotations.Nullable;

/**
 * A bean that names the current tenant. Each tenant then has its own entries in every cache, also
 * in those built by hand.
 */
@FunctionalInterface
public interface SeawallTenant {
  /** Called on the caller's thread at every call. Null means no tenant. */
  @Nullable String current();
}
