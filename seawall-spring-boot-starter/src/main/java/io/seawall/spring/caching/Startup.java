package io.seawall.spring.caching;

import io.seawall.GuardedCache;
import io.seawall.spring.diagnostics.MisconfigurationException;
import io.seawall.spring.diagnostics.Spelling;
import java.util.Set;
import java.util.TreeSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.cache.CacheManager;
import org.springframework.cache.interceptor.CacheInterceptor;

/** Builds the caches once the beans exist, so that a mistake fails start-up, and lists them. */
public record Startup(
    Caches caches,
    CacheSetup setup,
    ObjectProvider<CacheInterceptor> advice,
    ObjectProvider<CacheManager> managers,
    ObjectProvider<GuardedCache<?, ?>> handBuilt)
    implements SmartInitializingSingleton {
  private static final Logger LOG = LoggerFactory.getLogger(Startup.class);

  @Override
  public void afterSingletonsInstantiated() {
    Survey survey = caches.survey();
    Set<String> known = new TreeSet<>(survey.cacheNames());
    known.addAll(setup.declaredNames());
    Set<String> listed = new TreeSet<>(setup.configuredNames());
    listed.forEach(name -> checkSpelling(name, known));
    listed.addAll(setup.declaredNames());
    for (GuardedCache<?, ?> cache : handBuilt) {
      if (listed.contains(cache.name()) && !caches.names().contains(cache.name())) {
        throw new MisconfigurationException(
            "Cache '%s' is built by hand, so properties and customizers do not reach it."
                .formatted(cache.name()),
            "Move its settings to its builder.");
      }
    }
    managers.forEach(manager -> listed.forEach(manager::getCache));

    Warnings warnings = new Warnings();
    if (advice.getIfUnique() instanceof GuardingInterceptor interceptor) {
      interceptor.afterSingletonsInstantiated();
      survey.methods().forEach(found -> warnings.examine(found.method(), interceptor));
    } else {
      warnings.add(
          "No method is protected. That takes @EnableCaching in proxy mode, with Spring's own"
              + " CacheInterceptor.");
    }
    listed.stream()
        .filter(name -> setup.configuredNames().contains(name) && !caches.names().contains(name))
        .forEach(
            name ->
                warnings.add(
                    "The settings of cache '"
                        + name
                        + "' are not in use, because seawall.take-over does not name it."));
    LOG.info("Seawall caches:\n{}", CacheTable.of(caches, setup, handBuilt.stream().toList()));
    warnings.all().forEach(LOG::warn);
  }

  /** A name that is like no other belongs to a cache that is only used through the manager. */
  private static void checkSpelling(String name, Set<String> known) {
    String meant = known.contains(name) ? null : Spelling.nearest(name, known);
    if (meant != null) {
      throw new MisconfigurationException(
          "Seawall has settings for cache '%s', which no method names.".formatted(name),
          ("Did you mean '%s'? A name with special characters goes in brackets, as in"
                  + " seawall.caches[a:b].ttl. If the name is right, list it in"
                  + " spring.cache.cache-names.")
              .formatted(meant));
    }
  }
}
