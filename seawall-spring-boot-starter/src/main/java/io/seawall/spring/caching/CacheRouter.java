package io.seawall.spring.caching;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.seawall.spring.SeawallTenant;
import io.seawall.spring.replaced.RedisCaches;
import io.seawall.spring.replaced.ReplacedCache;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.support.CompositeCacheManager;
import org.springframework.util.function.SingletonSupplier;

/**
 * Chooses the cache for a name, on behalf of one manager. The manager is asked at each call, as
 * Spring would ask it, and what it returns decides which entries the caller may see. A cache that
 * Seawall cannot replace faithfully stays where it is.
 */
public final class CacheRouter {
  private static final Logger LOG = LoggerFactory.getLogger(CacheRouter.class);

  /** A cache of the old manager's, read once. */
  private record Reading(ReplacedCache cache, String address) {}

  final @Nullable CacheManager old;
  final String managerName;
  final MigrationProperties handover;
  private final BeanFactory beans;
  private final Supplier<Caches> caches;
  private final Map<String, Cache> fixed = new ConcurrentHashMap<>();
  private final Set<String> withoutOldCache = ConcurrentHashMap.newKeySet();
  private final Set<String> left = ConcurrentHashMap.newKeySet();
  private final Map<Cache, Reading> readings =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().<Cache, Reading>build().asMap();

  CacheRouter(
      @Nullable CacheManager old,
      String managerName,
      MigrationProperties handover,
      BeanFactory beans) {
    this.old = old;
    this.managerName = managerName;
    this.handover = handover;
    this.beans = beans;
    caches = SingletonSupplier.of(() -> beans.getBean(Caches.class));
  }

  @Nullable Cache getCache(String name) {
    Cache known = fixed.get(name);
    if (known != null) {
      return known;
    }
    Cache theirs = old == null ? null : old.getCache(name);
    Cache target = theirs == null ? null : ReplacedCache.undecorated(theirs);
    if (target != null && SeawallCache.partOf(target) != null) {
      // It came from another manager bean, which has chosen already.
      return target;
    }
    Partition partition = partitionOf(name, target);
    if (partition == null) {
      return theirs;
    }
    Cache chosen = caches.get().open(partition, this);
    if (theirs == null) {
      withoutOldCache.add(name);
    } else if (handover.mirrors(name)) {
      chosen =
          handover.takesOver(name)
              ? new MirroredCache(chosen, theirs)
              : new MirroredCache(theirs, chosen);
    }
    if (partition.nameOnThisThread() == null) {
      fixed.put(name, chosen);
    }
    return chosen;
  }

  Collection<String> cacheNames() {
    Set<String> names = new LinkedHashSet<>(old == null ? List.of() : old.getCacheNames());
    names.addAll(new TreeSet<>(withoutOldCache));
    return names;
  }

  /** Whether the name is known to give the same cache to every caller. */
  boolean isFixed(String name) {
    return fixed.containsKey(name);
  }

  /** Whether Seawall has been told to serve the name, and has not found that it cannot. */
  boolean serves(String name) {
    return handover.takesOver(name) && !left.contains(name);
  }

  boolean concerns(String name) {
    return handover.takesOver(name) || handover.mirrors(name);
  }

  /** Whether asking the manager for a cache runs none of the application's code. */
  boolean isStock() {
    return old == null
        || (ReplacedCache.isSprings(old.getClass())
            && !(old instanceof CompositeCacheManager)
            && !old.getClass().getName().endsWith("Proxy"));
  }

  ReplacedCache read(Cache target) {
    return reading(target).cache;
  }

  /** What must be said before Seawall can take the place of the cache, or null. */
  @Nullable String missingSetting(String name, ReplacedCache replaced) {
    if (replaced.storage() == ReplacedCache.Storage.UNKNOWN && !knowsTenants()) {
      return "It may keep tenants apart in a way that Seawall cannot see. Name the tenant in a"
          + " SeawallTenant bean, or set seawall.single-tenant=true if there are none.";
    } else if (replaced.lifespan() == null
        && handover.takesOver(name)
        && !caches.get().setup.hasTtl(name)) {
      return "Seawall cannot read its lifetime. Set seawall.caches[%s].ttl.".formatted(name);
    }
    return null;
  }

  private boolean knowsTenants() {
    return isTold() || caches.get().tenant() != null;
  }

  /** Boot's own manager has one set of names, but that says nothing of a provider behind it. */
  private boolean isTold() {
    return handover.singleTenant() && !isImplicit();
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isImplicit() {
    return handover == MigrationProperties.ALL;
  }

  /** Null if the cache stays with the old manager. */
  private @Nullable Partition partitionOf(String name, @Nullable Cache target) {
    if (target == null) {
      boolean ours = handover.takesOver(name) && isStock() && caches.get().hasOneManager();
      return ours ? partition(name, name, null) : null;
    } else if (!concerns(name)
        || (ReplacedCache.isJCache(requireNonNull(old)) && !caches.get().isNamedAnywhere(name))) {
      return null;
    }
    ReplacedCache replaced = read(target);
    String why =
        replaced.storage() == ReplacedCache.Storage.IRREPLACEABLE
            ? "It keeps nothing, or loads its entries by itself."
            : missingSetting(name, replaced);
    if (why == null) {
      return partition(name, target.getName(), target);
    } else if (left.size() < Caches.MOST_WARNINGS && left.add(name)) {
      LOG.warn(
          "Cache '{}' is not protected: it stays with manager '{}'. {}", name, managerName, why);
    }
    return null;
  }

  private Partition partition(String requested, String shown, @Nullable Cache target) {
    ReplacedCache replaced = target == null ? null : read(target);
    boolean same =
        isStock()
            && caches.get().tenant() == null
            && (replaced == null || replaced.storage() != ReplacedCache.Storage.REDIS_BY_CALLER);
    Supplier<String> again =
        () -> {
          Cache here = old == null ? null : old.getCache(requested);
          return nameOf(requested, here == null ? null : ReplacedCache.undecorated(here));
        };
    return new Partition(
        nameOf(requested, target), shown, requested, replaced, same ? null : again);
  }

  private String nameOf(String requested, @Nullable Cache target) {
    String name = target == null ? requested : target.getName();
    if (target != null && !handover.singleTenant()) {
      Reading reading = reading(target);
      if (reading.cache.isInRedis()) {
        name = RedisCaches.nameOf(target, handover.keyPrefix()) + reading.address;
      } else if (!caches.get().hasOneManager()) {
        name += "@" + managerName;
      }
    }
    SeawallTenant tenants = caches.get().tenant();
    String tenant = tenants == null ? null : tenants.current();
    return tenant == null ? name : name + "|" + URLEncoder.encode(tenant, StandardCharsets.UTF_8);
  }

  /** Not computed inside the map, since it asks for beans. */
  private Reading reading(Cache target) {
    Reading known = readings.get(target);
    if (known == null) {
      ReplacedCache cache = ReplacedCache.of(target, requireNonNull(old), beans);
      known = new Reading(cache, cache.isInRedis() ? RedisCaches.addressOf(target, beans) : "");
      readings.put(target, known);
    }
    return known;
  }
}
