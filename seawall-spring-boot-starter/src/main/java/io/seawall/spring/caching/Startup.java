package io.seawall.spring.caching;

import io.seawall.GuardedCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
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
    listed.forEach(name -> Spelling.check(name, known));
    listed.addAll(setup.declaredNames());
    for (GuardedCache<?, ?> cache : handBuilt) {
      if (listed.contains(cache.name()) && !caches.names().contains(cache.name())) {
        throw new IllegalStateException(
            "Cache '%s' is built by hand, so properties and customizers do not reach it. Move its settings to its builder."
                .formatted(cache.name()));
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
    LOG.info("Seawall caches:\n{}", table());
    warnings.all().forEach(LOG::warn);
  }

  private String table() {
    List<List<String>> rows = new ArrayList<>(List.of(List.of("cache", "values", "defences")));
    for (String name : caches.names()) {
      String type = caches.get(name).valueType().toString().replaceAll("[\\w.$]*[.$]", "");
      rows.add(List.of(name, type, setup.describe(name) + filter(caches.get(name).guarded())));
    }
    handBuilt.stream()
        .filter(cache -> !caches.names().contains(cache.name()))
        .forEach(cache -> rows.add(List.of(cache.name(), "", "built by hand" + filter(cache))));
    String format = "  %-" + width(rows, 0) + "s  %-" + width(rows, 1) + "s  %s";
    return rows.stream()
        .map(row -> format.formatted(row.toArray()))
        .collect(Collectors.joining("\n"));
  }

  private static String filter(GuardedCache<?, ?> cache) {
    return cache.filterStats() == null ? "" : ", filter";
  }

  private static int width(List<List<String>> rows, int column) {
    return rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow();
  }
}
