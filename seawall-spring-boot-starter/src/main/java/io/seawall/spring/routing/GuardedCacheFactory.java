package io.seawall.spring.routing;

import static java.util.Objects.requireNonNullElse;

import io.seawall.Loader;
import io.seawall.Seawall;
import io.seawall.TypeRef;
import io.seawall.spi.CacheIntegration;
import io.seawall.spi.IntegratedCache;
import io.seawall.spring.CacheTags;
import io.seawall.spring.caching.Partition;
import io.seawall.spring.caching.ServedCache;
import io.seawall.spring.data.KeyAliases;
import io.seawall.spring.data.PlainValues;
import io.seawall.spring.data.ValueTypes;
import io.seawall.spring.diagnostics.MisconfigurationException;
import io.seawall.spring.methods.CachedMethod;
import io.seawall.spring.methods.CachedMethodScanner;
import io.seawall.spring.replaced.CacheInspector;
import io.seawall.spring.replaced.Lifespan;
import io.seawall.spring.replaced.ReplacedCache;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.core.ResolvableType;

/** Builds the guarded cache of a partition, with the types that the annotated methods give it. */
record GuardedCacheFactory(
    Supplier<Seawall> seawall,
    CacheSetup setup,
    Supplier<CachedMethodScanner> scanner,
    LoaderFactory loaders,
    ConfigurableListableBeanFactory beans) {
  private static final Logger LOG = LoggerFactory.getLogger(GuardedCacheFactory.class);

  /**
   * Builds the guarded cache behind {@code served}.
   *
   * @param byNameAlone whether no other name can lead to the partition
   * @param otherRoutes whether a route with a longer lifetime may yet resolve to it
   */
  @SuppressWarnings("unchecked") // Each method checks what it is handed.
  ServedCache.Definition build(
      ServedCache served, Partition partition, boolean byNameAlone, boolean otherRoutes) {
    String requested = partition.requested();
    Predicate<String> names = namesOf(requested, byNameAlone);
    List<CachedMethodScanner.BeanMethod> filling = scanner.get().filling(names);
    List<ResolvableType> types = filling.stream().map(it -> it.method().valueType).toList();
    // Caches whose keys had no prefix of their own were one cache, with values of all their types.
    boolean ownName =
        partition.name().contains(MigrationProperties.baseName(partition.displayName()));
    ResolvableType type = ValueTypes.common(ownName ? types : List.of());
    String settings = setup.settingsName(requested, names);
    ReplacedCache replaced = partition.replaced();
    boolean nulls = setup.cachesNulls(settings, replaced == null || replaced.cachesNulls());
    var builder =
        seawall
            .get()
            .cache(partition.name(), Object.class, (TypeRef<Object>) TypeRef.of(type.getType()))
            .allowTypes(types.stream().flatMap(ValueTypes::classNames).toArray(String[]::new))
            .integration(new Integration(served, partition, filling, beans.getBeanClassLoader()));
    boolean tagged =
        filling.stream().anyMatch(it -> it.method().annotation(CacheTags.class) != null);
    if (tagged) {
      // From its start, the cache then refuses the entries that an earlier release left without
      // tags.
      builder.tags((key, value) -> List.of());
    }
    if (!nulls) {
      builder.absentTtl(Duration.ZERO);
    }
    try {
      boolean perRoute = otherRoutes && !setup.isCustomized(requested);
      Duration longest = longestMethodTtl(filling);
      Loader<Object, Object> loader = loaders.create(served, names, filling);
      return new ServedCache.Definition(
          (IntegratedCache<Object, Object>)
              setup.build(settings, partition.lifespan(), perRoute, longest, builder, loader),
          setup.keyClass(settings),
          aliases(settings, names, filling),
          type,
          setup.loadsOnAnyThread(settings),
          nulls,
          filling.stream().anyMatch(it -> it.method().bulk != null),
          tagged);
    } catch (IllegalArgumentException e) {
      throw new MisconfigurationException(
          "Cache '%s', filled by %s, cannot be built.".formatted(requested, methodsOf(filling)),
          String.valueOf(e.getMessage()),
          e);
    }
  }

  /** The limit on the life of what is stored through a route to the cache. */
  Lifespan lifespanOf(ServedCache served, Partition route, boolean byNameAlone) {
    String requested = route.requested();
    boolean readable = route.replaced() == null || route.replaced().lifespan() != null;
    // The ttl set for dept#1s says nothing of dept#60s, unless nothing else does.
    Predicate<String> names =
        namesOf(requested, byNameAlone)
            .and(name -> !readable || name.equals(MigrationProperties.baseName(requested)));
    Lifespan lifespan = setup.lifespanOf(setup.settingsName(requested, names), route.lifespan());
    Duration longest = longestMethodTtl(scanner.get().filling(namesOf(requested, byNameAlone)));
    boolean customizerMayReplace =
        setup.isCustomized(requested)
            && lifespan.perEntry() == null
            && longest.equals(Lifespan.shorter(longest, lifespan.fixed()))
            && requested.equals(served.partition.requested())
            && route.lifespan().equals(served.partition.lifespan());
    return customizerMayReplace ? Lifespan.UNLIMITED : lifespan;
  }

  /** Zero if no method has a lifetime of its own. */
  private Duration longestMethodTtl(List<CachedMethodScanner.BeanMethod> filling) {
    return filling.stream()
        .map(it -> requireNonNullElse(it.method().ttl(beans), Duration.ZERO))
        .max(Comparator.naturalOrder())
        .orElse(Duration.ZERO);
  }

  /** Matches the names that are taken to mean the same cache as the requested one. */
  private static Predicate<String> namesOf(String requested, boolean byNameAlone) {
    String base = MigrationProperties.baseName(requested);
    return byNameAlone
        ? requested::equals
        : name -> MigrationProperties.baseName(name).equals(base);
  }

  /** A customizer's code may not expect keys of other types. */
  private KeyAliases aliases(
      String settings, Predicate<String> names, List<CachedMethodScanner.BeanMethod> filling) {
    KeyAliases aliases = new KeyAliases(!setup.isCustomized(settings));
    aliases.declare(List.of(setup.keyClass(settings)));
    for (CachedMethodScanner.BeanMethod found : filling) {
      for (CacheOperation operation : found.method().operations) {
        if (operation.getCacheNames().stream().anyMatch(names)) {
          found.method().keyTypes(operation).ifPresent(aliases::declare);
        }
      }
    }
    return aliases;
  }

  private static List<CachedMethod> methodsOf(List<CachedMethodScanner.BeanMethod> filling) {
    return filling.stream().map(CachedMethodScanner.BeanMethod::method).toList();
  }

  private record Integration(
      ServedCache served,
      Partition partition,
      List<CachedMethodScanner.BeanMethod> filling,
      @Nullable ClassLoader classLoader)
      implements CacheIntegration {
    @Override
    public @Nullable String filledBy() {
      return filling.isEmpty() ? null : methodsOf(filling).toString();
    }

    @Override
    public boolean takesLargeKeys() {
      return true;
    }

    @Override
    public boolean allowsBackgroundScans() {
      boolean open = partition.isOpenToBackgroundThreads();
      if (!open) {
        LOG.warn(
            "Cache '{}' gets no filter and no warm-up, since they would run without its tenant.",
            partition.name());
      }
      return open;
    }

    @Override
    public @Nullable String whyNoCopy(Object value) {
      return PlainValues.whyNoCopy(value, CacheInspector.copiedValues(partition.replaced()));
    }

    @Override
    public @Nullable Duration longestLife(Object key, @Nullable Object value) {
      return served.lifespans.ofEntry(key, value);
    }
  }
}
