package io.seawall.spring.caching;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.seawall.LoadFailedException;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Distinguishes a cached method's exceptions from its cache's. Callers who shared a load get the
 * same exception instance, so it is known by its identity.
 */
public final class MethodFailures {
  private static final Set<Throwable> THROWN =
      Collections.newSetFromMap(
          Caffeine.newBuilder()
              .executor(Runnable::run)
              .weakKeys()
              .<Throwable, Boolean>build()
              .asMap());

  private MethodFailures() {}

  public static void add(Throwable failure) {
    THROWN.add(failure);
  }

  /** What the method threw, without the cache's wrapper for a checked exception; or null. */
  public static @Nullable Throwable find(Throwable failure) {
    if (THROWN.contains(failure)) {
      return failure;
    }
    return failure instanceof LoadFailedException ? failure.getCause() : null;
  }
}
