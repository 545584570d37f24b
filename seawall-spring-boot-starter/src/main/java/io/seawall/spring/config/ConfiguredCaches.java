package io.seawall.spring.config;

import static java.util.Objects.requireNonNullElse;

import io.seawall.BulkLoader;
import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.Loader;
import io.seawall.Seawall;
import io.seawall.spring.SeawallCacheCustomizer;
import io.seawall.spring.data.PlainValues;
import io.seawall.spring.replaced.Lifespan;
import io.seawall.spring.routing.CacheSetup;
import io.seawall.spring.routing.MigrationProperties;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;

/** Gives each cache Spring's time to live, the defaults, its own properties and its beans. */
final class ConfiguredCaches implements CacheSetup {
  private static final Section DEFAULTS = new Section("seawall.defaults");
  private static final Duration NO_LIMIT = Duration.ofDays(36_500);
  private static final Duration DEFAULT_TTL = Duration.ofMinutes(30);
  private static final String REDIS_TTL = "spring.cache.redis.time-to-live";

  private final SeawallProperties properties;
  private final ObjectProvider<SeawallCacheCustomizer<?, ?>> customizers;
  private final ConfigurableListableBeanFactory beans;
  private final List<String> ownPackages;
  private final Set<String> declaredNames;
  private final @Nullable Duration springTtl;
  private final boolean springCachesNulls;

  ConfiguredCaches(
      SeawallProperties properties,
      ObjectProvider<SeawallCacheCustomizer<?, ?>> customizers,
      ConfigurableListableBeanFactory beans,
      Binder binder) {
    this.beans = beans;
    this.properties = properties;
    this.customizers = customizers;
    List<String> packages =
        AutoConfigurationPackages.has(beans) ? AutoConfigurationPackages.get(beans) : List.of();
    ownPackages = packages.stream().filter(name -> !name.isEmpty()).toList();
    declaredNames =
        binder.bind("spring.cache.cache-names", Bindable.setOf(String.class)).orElse(Set.of());
    springCachesNulls =
        binder.bind("spring.cache.redis.cache-null-values", Boolean.class).orElse(true);
    // For Spring zero means no expiry, but here a lost invalidation must expire eventually.
    Duration ttl = binder.bind(REDIS_TTL, Duration.class).orElse(Duration.ZERO);
    springTtl = ttl.isZero() || ttl.isNegative() ? null : ttl;
  }

  /** Tries the properties on builders that are thrown away, since a cache may be built late. */
  void check(Seawall seawall) {
    CacheProperties defaults = properties.defaults();
    CacheBuilder<?, ?> trial = seawall.cache("defaults", Object.class, Object.class);
    defaults.applyCommon(DEFAULTS, trial);
    defaults.applyLenient(DEFAULTS, trial, Boolean.TRUE.equals(defaults.strict()));
    checkSource(DEFAULTS, defaults);
    properties
        .caches()
        .forEach(
            (name, own) -> {
              applyProperties(name, trial);
              checkSource(section(name), own);
            });
  }

  @Override
  @SuppressWarnings("unchecked") // The customizer declares its own types.
  public GuardedCache<Object, Object> build(
      String name,
      Lifespan old,
      boolean perRoute,
      Duration longestMethodTtl,
      CacheBuilder<Object, Object> cache,
      Loader<Object, Object> otherwise) {
    cache.allowTypes(ownPackages.toArray(String[]::new));
    cache.allowTypes("org.springframework.data.domain");
    applyProperties(name, cache);
    if (isSharedByTenants(name)) {
      cache.sharedByTenants();
    }
    if (setting(name, CacheProperties::dependsOnReads).orElse(false)) {
      cache.dependsOnReads();
    }
    if (setting(name, CacheProperties::readsPrimary).orElse(false)) {
      cache.readsPrimary();
    }
    boolean ttlForAllRoutes =
        ownTtl(name) != null && MigrationProperties.baseName(name).equals(name);
    Duration ttl = perRoute && !ttlForAllRoutes ? NO_LIMIT : ttlOf(name, old);
    cache.ttl(Collections.max(List.of(ttl, longestMethodTtl)));
    Supplier<GuardedCache<Object, Object>> finish = () -> cache.build(otherwise);
    for (SeawallCacheCustomizer<?, ?> bean : customizersOf(name).toList()) {
      var customizer = (SeawallCacheCustomizer<Object, Object>) bean;
      customizer.settings().accept(cache);
      BulkLoader<Object, ?> bulk = customizer.bulkLoader();
      if (bulk != null) {
        finish = () -> cache.build(keys -> plain(bulk.loadAll(keys)), customizer.batchSize());
      }
    }
    return finish.get();
  }

  @Override
  public String settingsName(String requested, Predicate<String> sameCache) {
    Predicate<String> hasSettings =
        name -> properties.caches().containsKey(name) || isCustomized(name);
    return hasSettings.test(requested)
        ? requested
        : configuredNames().stream()
            .filter(sameCache.and(hasSettings))
            .sorted()
            .findFirst()
            .orElse(requested);
  }

  @Override
  public Lifespan lifespanOf(String name, Lifespan old) {
    return new Lifespan(ttlOf(name, old), ownTtl(name) == null ? old.perEntry() : null);
  }

  private @Nullable Duration ownTtl(String name) {
    CacheProperties own = properties.caches().get(name);
    return own == null ? null : own.ttl();
  }

  @Override
  public boolean hasTtl(String name) {
    String baseName = MigrationProperties.baseName(name);
    String settings =
        settingsName(name, other -> MigrationProperties.baseName(other).equals(baseName));
    return setting(settings, CacheProperties::ttl).isPresent();
  }

  @Override
  public boolean cachesNulls(String name, boolean before) {
    return (before && springCachesNulls) || setting(name, CacheProperties::absentTtl).isPresent();
  }

  @Override
  public boolean isCustomized(String name) {
    return customizersOf(name).findAny().isPresent();
  }

  @Override
  public Class<?> keyClass(String name) {
    return Stream.of(beans.getBeanNamesForType(SeawallCacheCustomizer.class))
        .filter(beans::containsBeanDefinition)
        .filter(bean -> beans.getBean(bean, SeawallCacheCustomizer.class).cacheName().equals(name))
        .<Class<?>>map(
            bean -> beans.getMergedBeanDefinition(bean).getResolvableType().getGeneric().toClass())
        .filter(type -> type != Object.class)
        .findFirst()
        .orElse(Object.class);
  }

  @Override
  public boolean loadsOnAnyThread(String name) {
    return setting(name, CacheProperties::loadOnAnyThread).orElse(false);
  }

  @Override
  public boolean isSharedByTenants(String name) {
    return setting(name, CacheProperties::sharedByTenants).orElse(false);
  }

  @Override
  public Set<String> configuredNames() {
    return Stream.of(
            properties.caches().keySet().stream(),
            properties.takeOver().stream(),
            properties.mirror().stream(),
            customizers.stream().map(SeawallCacheCustomizer::cacheName))
        .flatMap(names -> names)
        .filter(name -> !name.equals("*"))
        .collect(Collectors.toSet());
  }

  @Override
  public Set<String> declaredNames() {
    return declaredNames;
  }

  @Override
  public String describe(String name, Lifespan old) {
    StringJoiner words = new StringJoiner(", ");
    Duration ttl = ttlOf(name, old);
    words
        .add("lease")
        .add("source '" + setting(name, CacheProperties::source).orElse("default") + "'");
    String life = ttl.toString().substring(2).toLowerCase(Locale.ROOT);
    words.add("ttl " + (NO_LIMIT.equals(ttl) ? "for each entry" : life));
    if (isStrict(name)) {
      words.add("strict");
    } else {
      words.add("local " + setting(name, CacheProperties::localSize).orElse(10_000L));
      setting(name, CacheProperties::staleWhileRevalidate)
          .ifPresent(span -> words.add("logical expiry " + span));
    }
    if (setting(name, CacheProperties::readsPrimary).orElse(false)) {
      words.add("reads primary");
    }
    customizersOf(name).findAny().ifPresent(bean -> words.add("changed by a bean"));
    return words.toString();
  }

  /** The cache's own; else the shorter of the old cache's and the default; else Spring's. */
  private Duration ttlOf(String name, Lifespan old) {
    Duration own = ownTtl(name);
    if (own != null) {
      return own;
    }
    Duration before = old.perEntry() != null ? NO_LIMIT : old.fixed();
    return Stream.of(properties.defaults().ttl(), Objects.equals(before, springTtl) ? null : before)
        .filter(Objects::nonNull)
        .min(Comparator.naturalOrder())
        .orElse(requireNonNullElse(springTtl, DEFAULT_TTL));
  }

  private void applyProperties(String name, CacheBuilder<?, ?> cache) {

    properties.defaults().applyCommon(DEFAULTS, cache);
    boolean strict = isStrict(name);
    if (strict) {
      cache.strict();
    } else {
      properties.defaults().applyLenient(DEFAULTS, cache, false);
    }
    CacheProperties own = properties.caches().get(name);
    if (own != null) {
      own.applyCommon(section(name), cache);
      own.applyLenient(section(name), cache, strict);
    }
  }

  private void checkSource(Section section, CacheProperties cache) {
    String source = requireNonNullElse(cache.source(), "default");
    if (!source.equals("default") && !properties.sources().containsKey(source)) {
      throw section.invalid("source", source, "Declare it under seawall.sources." + source + ".");
    }
  }

  private boolean isStrict(String name) {
    return setting(name, CacheProperties::strict).orElse(false);
  }

  private <T> Optional<T> setting(String name, Function<CacheProperties, @Nullable T> getter) {
    return Optional.ofNullable(properties.caches().get(name))
        .map(getter)
        .or(() -> Optional.ofNullable(getter.apply(properties.defaults())));
  }

  private Stream<SeawallCacheCustomizer<?, ?>> customizersOf(String name) {
    return customizers.orderedStream().filter(it -> it.cacheName().equals(name));
  }

  private static Map<Object, Object> plain(Map<?, ?> rows) {
    Map<Object, Object> plain = new HashMap<>();
    rows.forEach((key, row) -> plain.put(key, PlainValues.of(row)));
    return plain;
  }

  private static Section section(String name) {
    return new Section("seawall.caches." + name);
  }
}
