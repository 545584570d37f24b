package io.seawall.spring.startup;

import static java.util.Objects.requireNonNull;

import io.seawall.spring.diagnostics.MisconfigurationException;
import io.seawall.spring.replaced.CacheInspector;
import io.seawall.spring.replaced.KnownClasses;
import io.seawall.spring.replaced.Lifespan;
import io.seawall.spring.replaced.ReplacedCache;
import io.seawall.spring.routing.CacheRouter;
import io.seawall.spring.routing.PartitionRegistry;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;

/**
 * Opens a manager's caches at start-up, so that a mistake shows early. The application's own {@code
 * getCache} may need a tenant, so it is called only for a cache that has a customizer, whose filter
 * or warm-up has to begin.
 */
record CacheInitializer(CacheRouter router, PartitionRegistry caches) {
  private static final Logger LOG = LoggerFactory.getLogger(CacheInitializer.class);

  /**
   * Refuses a cache that the application has asked Seawall to take, if that could give wrong
   * answers.
   *
   * @param filled whether a method stores into it, so that its lifetime matters
   */
  void prepare(String name, boolean filled) {
    if (!router.concerns(name)) {
      return;
    }
    CacheManager old = router.old;
    Cache original = old != null && router.isStandard() ? old.getCache(name) : null;
    ReplacedCache replaced =
        original == null ? null : router.read(CacheInspector.undecorated(original));
    check(name, replaced, filled);
    boolean sameForAll =
        router.isStandard()
            && caches.tenant() == null
            && (replaced == null || !replaced.mayComputePrefix());
    if (sameForAll) {
      router.getCache(name);
    } else if (caches.setup.isCustomized(name)) {
      openWithoutTenant(name);
    } else if (router.serves(name)) {
      caches.addLazyName(name);
    }
  }

  private void check(String name, @Nullable ReplacedCache replaced, boolean filled) {
    if (router.old != null && !extendsSpringClass(router.old.getClass())) {
      Lifespan lifespan = filled ? null : Lifespan.UNLIMITED;
      check(name, new ReplacedCache(ReplacedCache.Storage.UNKNOWN, lifespan, true));
    } else if (replaced != null && !router.isImplicit()) {
      check(name, replaced);
    }
  }

  private void check(String name, ReplacedCache replaced) {
    String remedy = router.missingSettings(name, replaced);
    if (remedy != null && replaced.storage() != ReplacedCache.Storage.IRREPLACEABLE) {
      throw new MisconfigurationException(
          "Cache '%s' of manager '%s', a %s, cannot be taken over as it is."
              .formatted(name, router.managerName, requireNonNull(router.old).getClass().getName()),
          remedy);
    }
  }

  private void openWithoutTenant(String name) {
    try {
      router.getCache(name);
    } catch (RuntimeException e) {
      LOG.warn(
          "Cache '{}' is opened at its first use, since it needs a tenant: {}", name, e.toString());
    }
  }

  /** Such a manager returns caches that Seawall can read when they are asked for. */
  private static boolean extendsSpringClass(Class<?> type) {
    return KnownClasses.isSpringClass(type)
        ? !Modifier.isAbstract(type.getModifiers())
        : type.getSuperclass() != null && extendsSpringClass(type.getSuperclass());
  }
}
