package io.seawall.spring.caching;

import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.TypeRef;
import io.seawall.spring.data.ValueTypes;
import io.seawall.spring.diagnostics.MisconfigurationException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.core.ResolvableType;
import org.springframework.util.function.SingletonSupplier;

/** Builds one guarded cache for each name, with the type that the annotated methods give it. */
public final class Caches {
  private final Map<String, SeawallCache> byName = new ConcurrentHashMap<>();
  private final Supplier<Seawall> seawall;
  private final CacheSetup setup;
  private final ConfigurableListableBeanFactory beans;
  private final Supplier<Survey> survey;

  public Caches(
      Supplier<Seawall> seawall, CacheSetup setup, ConfigurableListableBeanFactory beans) {
    this.seawall = seawall;
    this.setup = setup;
    this.beans = beans;
    survey = SingletonSupplier.of(() -> Survey.of(beans));
  }

  /** A manager that has a cache for every name. */
  public CacheManager asManager() {
    return new CacheManager() {
      @Override
      public Cache getCache(String name) {
        return get(name);
      }

      @Override
      public Collection<String> getCacheNames() {
        return names();
      }
    };
  }

  /** The caches that have been asked for so far. */
  public List<GuardedCache<?, ?>> all() {
    return byName.values().stream().<GuardedCache<?, ?>>map(SeawallCache::guarded).toList();
  }

  /** The names of the caches that Seawall serves so far. */
  public Set<String> servedNames() {
    return names();
  }

  SeawallCache get(String name) {
    SeawallCache known = byName.get(name);
    return known != null
        ? known
        : byName.computeIfAbsent(name, first -> new SeawallCache(name, () -> build(name)));
  }

  Set<String> names() {
    return new TreeSet<>(byName.keySet());
  }

  Survey survey() {
    return survey.get();
  }

  @SuppressWarnings("unchecked") // Each method checks what it is handed.
  private SeawallCache.Built build(String name) {
    List<Survey.Found> filling = survey().filling(name);
    List<ResolvableType> types = filling.stream().map(it -> it.method().valueType).toList();
    ResolvableType type = ValueTypes.common(types);
    var builder =
        seawall
            .get()
            .cache(name, Object.class, (TypeRef<Object>) TypeRef.of(type.getType()))
            .allowTypes(types.stream().flatMap(ValueTypes::classNames).toArray(String[]::new));
    try {
      return new SeawallCache.Built(
          setup.build(name, builder, new KeyLoader(name, filling, beans)),
          setup.keyClass(name),
          type,
          setup.loadsOnAnyThread(name));
    } catch (IllegalArgumentException e) {
      List<CachedMethod> methods = filling.stream().map(Survey.Found::method).toList();
      throw new MisconfigurationException(
          "Cache '%s', filled by %s, cannot be built.".formatted(name, methods),
          String.valueOf(e.getMessage()),
          e);
    }
  }
}
