package io.seawall.spring.routing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.seawall.spi.TenantBinding;
import io.seawall.spring.SeawallTenant;
import io.seawall.spring.caching.MirroredCache;
import io.seawall.spring.caching.Partition;
import io.seawall.spring.caching.SeawallCache;
import io.seawall.spring.replaced.CacheInspector;
import io.seawall.spring.replaced.KnownClasses;
import io.seawall.spring.replaced.RedisCaches;
import io.seawall.spring.replaced.ReplacedCache;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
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
import org.springframework.aop.framework.Advised;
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

  /** What was read from one of the old manager's caches. */
  private record Inspection(ReplacedCache cache, String address) {}

  public final @Nullable CacheManager old;
  public final String managerName;
  final MigrationProperties migration;
  private final BeanFactory beans;
  private final Supplier<Boolean> singleton;
  private final Supplier<PartitionRegistry> caches;
  private final Map<String, Cache> fixed = new ConcurrentHashMap<>();

  /** The same, except that each caller's view is bound to its tenant. */
  private final Map<String, Cache> fixedButForTenant = new ConcurrentHashMap<>();

  private final Set<String> withoutOldCache = ConcurrentHashMap.newKeySet();
  private final Set<String> unprotected = ConcurrentHashMap.newKeySet();
  private final Map<Cache, Inspection> inspections =
      Caffeine.newBuilder().executor(Runnable::run).weakKeys().<Cache, Inspection>build().asMap();

  private volatile @Nullable Object facade;

  public CacheRouter(
      @Nullable CacheManager old,
      String managerName,
      MigrationProperties migration,
      BeanFactory beans) {
    this.old = old;
    this.managerName = managerName;
    this.migration = migration;
    this.beans = beans;
    singleton =
        SingletonSupplier.of(
            () -> beans.containsBean(managerName) && beans.isSingleton(managerName));
    caches = SingletonSupplier.of(() -> beans.getBean(PartitionRegistry.class));
  }

  public @Nullable Cache getCache(String name) {
    Cache known = fixed.get(name);
    if (known != null) {
      return known;
    }
    Cache unbound = fixedButForTenant.get(name);
    if (unbound != null) {
      return bound(unbound);
    }
    Cache original = old == null ? null : old.getCache(name);
    Cache target = original == null ? null : CacheInspector.undecorated(original);
    if (target != null && SeawallCache.partOf(target) != null) {
      // It came from another manager bean, which has chosen already.
      return target;
    }
    Partition partition = partitionOf(name, target);
    if (partition == null) {
      return original;
    }
    Cache chosen =
        caches.get().open(partition, managerName, isImplicit(), mayHaveOtherRoutes(partition));
    if (original == null) {
      withoutOldCache.add(name);
    } else if (migration.mirrors(name)) {
      chosen =
          migration.takesOver(name)
              ? new MirroredCache(chosen, original)
              : new MirroredCache(original, chosen);
    }
    return forCaller(name, chosen, partition.nameOnThisThread() == null);
  }

  /** Binds the cache to the caller's tenant, and remembers it if it is {@code constant}. */
  private Cache forCaller(String name, Cache chosen, boolean constant) {
    if (!caches.get().isNodeBuilt()) {
      // A bean that keeps it gets the entries of whichever tenant calls.
      return chosen;
    }
    boolean byTenant =
        caches.get().node().hasTenants() && !caches.get().setup.isSharedByTenants(name);
    if (constant) {
      (byTenant ? fixedButForTenant : fixed).put(name, chosen);
    }
    return byTenant ? bound(chosen) : chosen;
  }

  private Cache bound(Cache cache) {
    TenantBinding tenant = requireNonNull(caches.get().node().bindTenant());
    return SeawallCache.replacing(cache, view -> view.boundTo(tenant));
  }

  /**
   * The tenants that need a cache each, or null. The node keeps them apart in one, unless the
   * application has built it without them, or has a manager that may give each its own lifetime.
   */
  private @Nullable SeawallTenant tenantsWithOwnCaches(String name) {
    PartitionRegistry registry = caches.get();
    SeawallTenant tenants = registry.tenant();
    if (tenants == null || registry.setup.isSharedByTenants(name)) {
      return null;
    }
    boolean mayAskNode = isStandard() && (registry.isNodeBuilt() || tenants.current() != null);
    return mayAskNode && registry.node().hasTenants() ? null : tenants;
  }

  public Collection<String> cacheNames() {
    Set<String> names = new LinkedHashSet<>(old == null ? List.of() : old.getCacheNames());
    names.addAll(new TreeSet<>(withoutOldCache));
    return names;
  }

  /** Names the manager object whose {@code getCache} calls this router. */
  public void setFacade(Object manager) {
    facade = manager;
  }

  /** Whether no advice or wrapper of the application's stands between that manager and this. */
  @SuppressWarnings("ReferenceEquality")
  public boolean isCalledDirectlyBy(CacheManager manager) {
    return manager == facade
        && (!(manager instanceof Advised proxy) || proxy.getAdvisorCount() == 1);
  }

  /** Whether the name is known to give the same cache to every caller. */
  public boolean isFixed(String name) {
    return fixed.containsKey(name);
  }

  /** Whether Seawall has been told to serve the name, and has not found that it cannot. */
  public boolean serves(String name) {
    return migration.takesOver(name) && !unprotected.contains(name);
  }

  public boolean concerns(String name) {
    return migration.takesOver(name) || migration.mirrors(name);
  }

  /** Whether all callers share the manager, and asking it runs none of the application's code. */
  public boolean isStandard() {
    return old == null
        || (KnownClasses.isSpringClass(old.getClass())
            && singleton.get()
            && !(old instanceof CompositeCacheManager)
            && !old.getClass().getName().endsWith("Proxy"));
  }

  public ReplacedCache read(Cache target) {
    return inspect(target).cache;
  }

  /** The settings that Seawall needs before it can replace the cache, one a line; or null. */
  public @Nullable String missingSettings(String name, ReplacedCache replaced) {
    List<String> needs = new ArrayList<>(0);
    if (replaced.mayHideTenant() && !knowsTenants()) {
      needs.add(
          "It may keep tenants apart in a way that Seawall cannot see. Name the tenant in a"
              + " SeawallTenant bean, or set seawall.single-tenant=true if there are none.");
    }
    if (replaced.lifespan() == null
        && migration.takesOver(name)
        && !caches.get().setup.hasTtl(name)) {
      needs.add("Seawall cannot read its lifetime. Set seawall.caches[%s].ttl.".formatted(name));
    }
    return needs.isEmpty() ? null : String.join("\n", needs);
  }

  private boolean knowsTenants() {
    return isDeclaredSingleTenant() || caches.get().tenant() != null;
  }

  /** Boot's own manager has one set of names, but that says nothing of a provider behind it. */
  private boolean isDeclaredSingleTenant() {
    return migration.singleTenant() && !isImplicit();
  }

  @SuppressWarnings("ReferenceEquality")
  public boolean isImplicit() {
    return migration == MigrationProperties.ALL;
  }

  /** Whether another name or manager may resolve to the same entries. */
  private boolean mayHaveOtherRoutes(Partition partition) {
    return !isImplicit()
        && !(isStandard()
            && caches.get().hasOneManager()
            && partition.name().equals(partition.requested()));
  }

  /** Null if the cache stays with the old manager. */
  private @Nullable Partition partitionOf(String name, @Nullable Cache target) {
    if (target == null) {
      boolean served = migration.takesOver(name) && isStandard() && caches.get().hasOneManager();
      return served ? partition(name, name, null) : null;
    } else if (!concerns(name)
        || (CacheInspector.isJCache(requireNonNull(old)) && !caches.get().isNamedAnywhere(name))) {
      return null;
    }
    ReplacedCache replaced = read(target);
    String why =
        replaced.storage() == ReplacedCache.Storage.IRREPLACEABLE
            ? "It keeps nothing, or loads its entries by itself."
            : missingSettings(name, replaced);
    if (why == null) {
      return partition(name, ownName(name, target), target);
    } else if (unprotected.size() < PartitionRegistry.MAX_WARNINGS && unprotected.add(name)) {
      LOG.warn(
          "Cache '{}' is not protected: it stays with manager '{}'. {}",
          name,
          managerName,
          why.replace('\n', ' '));
    }
    return null;
  }

  private Partition partition(String requested, String shown, @Nullable Cache target) {
    ReplacedCache replaced = target == null ? null : read(target);
    boolean same =
        isStandard()
            && tenantsWithOwnCaches(requested) == null
            && (replaced == null || !replaced.mayComputePrefix());
    Supplier<String> again =
        () -> {
          Cache here = old == null ? null : old.getCache(requested);
          return nameOf(requested, here == null ? null : CacheInspector.undecorated(here));
        };
    return new Partition(
        nameOf(requested, target), shown, requested, replaced, same ? null : again);
  }

  private String nameOf(String requested, @Nullable Cache target) {
    String name = target == null ? requested : ownName(requested, target);
    if (target != null && !migration.singleTenant()) {
      Inspection inspection = inspect(target);
      if (inspection.cache.isInRedis()) {
        name = RedisCaches.nameOf(target, migration.keyPrefix()) + inspection.address;
      } else if (!caches.get().hasOneManager()) {
        name += "@" + managerName;
      }
    }
    SeawallTenant tenants = tenantsWithOwnCaches(requested);
    String tenant = tenants == null ? null : tenants.current();
    return tenant == null ? name : name + "|" + URLEncoder.encode(tenant, StandardCharsets.UTF_8);
  }

  /** A class proxy returns null, where {@code getName} is final. */
  private static String ownName(String requested, Cache target) {
    return requireNonNullElse(target.getName(), requested);
  }

  /** Not computed inside the map, since it asks for beans. */
  private Inspection inspect(Cache target) {
    Inspection known = inspections.get(target);
    if (known == null) {
      ReplacedCache cache =
          CacheInspector.inspect(target, requireNonNull(old), singleton.get(), beans);
      known = new Inspection(cache, cache.isInRedis() ? RedisCaches.addressOf(target, beans) : "");
      inspections.put(target, known);
    }
    return known;
  }
}
