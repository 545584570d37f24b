package io.seawall.spring.routing;

import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.spring.SeawallTenant;
import io.seawall.spring.caching.Partition;
import io.seawall.spring.caching.SeawallCache;
import io.seawall.spring.caching.ServedCache;
import io.seawall.spring.caching.Writes;
import io.seawall.spring.methods.CachedMethodScanner;
import io.seawall.spring.replaced.Lifespan;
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
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.cache.CacheManager;
import org.springframework.util.function.SingletonSupplier;

/** The caches that Seawall serves for Spring, by the names of their {@link Partition}s. */
public final class PartitionRegistry {
  public static final String BEAN_NAME = "seawallCaches";

  /** Names may come from requests. */
  static final int MAX_WARNINGS = 1_000;

  public final CacheSetup setup;
  private final Map<String, ServedCache> byName = new ConcurrentHashMap<>();
  private final Set<String> lazyNames = ConcurrentHashMap.newKeySet();

  private final Supplier<Seawall> seawall;
  private final ConfigurableListableBeanFactory beans;
  private final GuardedCacheFactory factory;
  private final Supplier<CachedMethodScanner> scanner;
  private final Supplier<Optional<SeawallTenant>> tenant;
  private final Supplier<Boolean> oneManager;
  private final Supplier<Set<String>> usedBaseNames;
  private volatile boolean hasNode;

  public PartitionRegistry(
      Supplier<Seawall> seawall,
      CacheSetup setup,
      LoaderFactory loaders,
      ConfigurableListableBeanFactory beans) {
    this.setup = setup;
    this.seawall = SingletonSupplier.of(seawall);
    this.beans = beans;

    scanner = SingletonSupplier.of(() -> CachedMethodScanner.of(beans));
    factory = new GuardedCacheFactory(seawall, setup, scanner, loaders, beans);
    tenant =
        SingletonSupplier.of(
            () -> Optional.ofNullable(beans.getBeanProvider(SeawallTenant.class).getIfAvailable()));
    oneManager =
        SingletonSupplier.of(
            () -> beans.getBeanNamesForType(CacheManager.class, true, false).length <= 1);
    usedBaseNames =
        SingletonSupplier.of(
            () ->
                Stream.concat(scanner().cacheNames().stream(), setup.configuredNames().stream())
                    .map(MigrationProperties::baseName)
                    .collect(Collectors.toSet()));
  }

  /** The caches that have been asked for so far. */
  public List<GuardedCache<?, ?>> all() {
    return byName.values().stream().<GuardedCache<?, ?>>map(ServedCache::guarded).toList();
  }

  /** The names of the caches that Seawall serves so far, or will serve at their first use. */
  public Set<String> servedNames() {
    Set<String> names = new TreeSet<>(byName.keySet());
    names.addAll(lazyNames);
    return names;
  }

  /** Spring's view of a partition, whose guarded cache is built at its first use. */
  SeawallCache open(Partition partition, String manager, boolean byNameAlone, boolean otherRoutes) {
    ServedCache known = byName.get(partition.name());
    ServedCache served =
        known != null
            ? known
            : byName.computeIfAbsent(
                partition.name(),
                first ->
                    new ServedCache(
                        partition, it -> factory.build(it, partition, byNameAlone, otherRoutes)));
    Lifespan lifespan =
        served.lifespans.of(
            manager,
            partition.requested(),
            () -> factory.lifespanOf(served, partition, byNameAlone));
    return new SeawallCache(served, lifespan, Writes.DIRECT, null);
  }

  public void addLazyName(String name) {
    lazyNames.add(name);
  }

  public Map<String, ServedCache> byName() {
    return new TreeMap<>(byName);
  }

  public CachedMethodScanner scanner() {
    return scanner.get();
  }

  public @Nullable SeawallTenant tenant() {
    return tenant.get().orElse(null);
  }

  public Seawall node() {
    return seawall.get();
  }

  /** Asking for the node any earlier could close a cycle of beans. */
  boolean isNodeBuilt() {
    if (!hasNode) {
      hasNode =
          Stream.of(
                  BeanFactoryUtils.beanNamesForTypeIncludingAncestors(
                      beans, Seawall.class, false, false))
              .anyMatch(name -> beans.containsSingleton(name) || !beans.containsLocalBean(name));
    }
    return hasNode;
  }

  boolean hasOneManager() {
    return oneManager.get();
  }

  /** Whether an annotation or a setting of Seawall's has the name. */
  boolean isNamedAnywhere(String name) {
    return usedBaseNames.get().contains(MigrationProperties.baseName(name));
  }
}
