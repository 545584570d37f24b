package io.seawall.spring.caching;

import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.spring.SeawallTenant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.util.function.SingletonSupplier;

/** The caches that Seawall serves for Spring, by the names of their {@link Partition}s. */
public final class Caches {
  public static final String BEAN_NAME = "seawallCaches";

  /** Names may come from requests. */
  static final int MOST_WARNINGS = 1_000;

  final CacheSetup setup;
  private final Map<String, ServedCache> byName = new ConcurrentHashMap<>();
  private final Set<String> announced = ConcurrentHashMap.newKeySet();
  private final ConfigurableListableBeanFactory beans;
  private final CacheFactory factory;
  private final Supplier<CachedMethodScanner> survey;
  private final Supplier<Optional<SeawallTenant>> tenant;
  private final Supplier<Boolean> oneManager;
  private final Supplier<Set<String>> namedStems;

  public Caches(
      Supplier<Seawall> seawall, CacheSetup setup, ConfigurableListableBeanFactory beans) {
    this.setup = setup;
    this.beans = beans;
    survey = SingletonSupplier.of(() -> CachedMethodScanner.of(beans));
    factory = new CacheFactory(seawall, setup, survey, beans);
    tenant =
        SingletonSupplier.of(
            () -> Optional.ofNullable(beans.getBeanProvider(SeawallTenant.class).getIfAvailable()));
    oneManager =
        SingletonSupplier.of(
            () -> beans.getBeanNamesForType(CacheManager.class, true, false).length <= 1);
    namedStems =
        SingletonSupplier.of(
            () ->
                Stream.concat(survey().cacheNames().stream(), setup.configuredNames().stream())
                    .map(MigrationProperties::stemOf)
                    .collect(Collectors.toSet()));
  }

  /** A manager that has a cache for every name. */
  public CacheManager asManager() {
    return new OwnManager(new CacheRouter(null, "cacheManager", MigrationProperties.ALL, beans));
  }

  /** The caches that have been asked for so far. */
  public List<GuardedCache<?, ?>> all() {
    return byName.values().stream().<GuardedCache<?, ?>>map(ServedCache::guarded).toList();
  }

  /** The names of the caches that Seawall serves so far, or will serve at their first use. */
  public Set<String> servedNames() {
    Set<String> names = new TreeSet<>(byName.keySet());
    names.addAll(announced);
    return names;
  }

  /** Spring's view of a partition, whose guarded cache is built at its first use. */
  Cache open(Partition partition, CacheRouter router) {
    ServedCache served = byName.get(partition.name());
    if (served == null) {
      served =
          byName.computeIfAbsent(
              partition.name(), first -> new ServedCache(partition, factory, router.isImplicit()));
    }
    served.admit(partition, router.managerName, setup);
    return served.view;
  }

  void announce(String name) {
    announced.add(name);
  }

  Map<String, ServedCache> byName() {
    return new TreeMap<>(byName);
  }

  CachedMethodScanner survey() {
    return survey.get();
  }

  @Nullable SeawallTenant tenant() {
    return tenant.get().orElse(null);
  }

  boolean hasOneManager() {
    return oneManager.get();
  }

  /** Whether an annotation or a setting of Seawall's has the name. */
  boolean isNamedAnywhere(String name) {
    return namedStems.get().contains(MigrationProperties.stemOf(name));
  }
}
