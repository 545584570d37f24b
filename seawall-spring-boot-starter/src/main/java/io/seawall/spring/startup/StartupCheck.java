package io.seawall.spring.startup;

import io.seawall.GuardedCache;
import io.seawall.spring.diagnostics.MisconfigurationException;
import io.seawall.spring.diagnostics.Spelling;
import io.seawall.spring.intercept.GuardingInterceptor;
import io.seawall.spring.intercept.Operation;
import io.seawall.spring.methods.CachedMethodScanner;
import io.seawall.spring.routing.CacheRouter;
import io.seawall.spring.routing.CacheSetup;
import io.seawall.spring.routing.MigrationProperties;
import io.seawall.spring.routing.PartitionRegistry;
import io.seawall.spring.routing.RoutedManager;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.BeansException;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.cache.CacheManager;
import org.springframework.cache.interceptor.CacheEvictOperation;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheResolver;
import org.springframework.cache.interceptor.SimpleCacheResolver;

/** Builds the caches once the beans exist, so that a mistake fails start-up, and lists them. */
public record StartupCheck(
    PartitionRegistry caches,
    CacheSetup setup,
    ConfigurableListableBeanFactory beans,
    ObjectProvider<CacheInterceptor> advice,
    ObjectProvider<GuardedCache<?, ?>> handBuilt)
    implements SmartInitializingSingleton {
  private static final Logger LOG = LoggerFactory.getLogger(StartupCheck.class);

  @Override
  public void afterSingletonsInstantiated() {
    StartupReport report = new StartupReport();
    CachedMethodScanner scanner = caches.scanner();
    Set<String> known = new TreeSet<>(scanner.cacheNames());
    scanner.cacheNames().forEach(name -> known.add(MigrationProperties.baseName(name)));
    known.addAll(setup.declaredNames());
    Set<String> listed = new TreeSet<>(setup.configuredNames());
    listed.forEach(name -> report.check(() -> checkSpelling(name, known)));
    listed.addAll(setup.declaredNames());
    handBuilt.forEach(cache -> report.check(() -> checkUnlisted(cache, listed)));
    // Singletons only, since the scope of any other may need a request.
    List<CacheRouter> routers =
        BeanFactoryUtils.beansOfTypeIncludingAncestors(beans, CacheManager.class, false, true)
            .values()
            .stream()
            .filter(RoutedManager.class::isInstance)
            .map(manager -> ((RoutedManager) manager).seawallRouter())
            .toList();

    if (advice.getIfUnique() instanceof GuardingInterceptor interceptor) {
      interceptor.afterSingletonsInstantiated();
      scanner.methods().forEach(found -> prepare(found, interceptor, report));
    } else {
      scanner
          .methods()
          .forEach(
              found ->
                  report.refuseTags(
                      found.method(),
                      "Use @EnableCaching in proxy mode, with Spring's own CacheInterceptor."));
      report.add(
          "No method is protected. That takes @EnableCaching in proxy mode, with Spring's own"
              + " CacheInterceptor.");
    }
    for (String name : listed) {
      if (!scanner.cacheNames().contains(name)
          || !(advice.getIfUnique() instanceof GuardingInterceptor)) {
        routers.forEach(
            router ->
                report.check(() -> new CacheInitializer(router, caches).prepare(name, false)));
      }
      if (setup.configuredNames().contains(name)
          && routers.stream().noneMatch(it -> it.concerns(name))) {
        report.add(
            "The settings of cache '%s' are not in use, because seawall.take-over does not name it."
                .formatted(name));
      }
    }
    report.throwIfRefused();
    LOG.info("Seawall caches:\n{}", CacheTable.of(caches, setup, handBuilt.stream().toList()));
    report.warnings().forEach(LOG::warn);
  }

  private void prepare(
      CachedMethodScanner.BeanMethod found, GuardingInterceptor interceptor, StartupReport report) {
    // A bean may call its cached methods while it is destroyed.
    beans.registerDependentBean(PartitionRegistry.BEAN_NAME, found.beanName());
    report.check(found.method()::checkBulk);
    report.check(() -> found.method().ttl(beans));
    report.examineTags(found.method(), caches.scanner());
    for (CacheOperation operation : found.method().operations) {
      CacheResolver resolver;
      try {
        resolver = Operation.resolverOf(operation, interceptor, beans);
      } catch (BeansException e) {
        report.add("%s will fail when it is called: %s".formatted(found.method(), e.getMessage()));
        continue;
      }
      CacheRouter router = Operation.routerOf(resolver);
      List<String> foreign = new ArrayList<>();
      for (String name : operation.getCacheNames()) {
        if (router != null) {
          report.check(
              () ->
                  new CacheInitializer(router, caches)
                      .prepare(name, !(operation instanceof CacheEvictOperation)));
        }
        if (router == null ? resolver instanceof SimpleCacheResolver : !router.serves(name)) {
          foreign.add(name);
        }
      }
      report.examine(found.method(), operation, foreign);
    }
  }

  private void checkUnlisted(GuardedCache<?, ?> cache, Set<String> listed) {
    if (listed.contains(cache.name()) && !caches.byName().containsKey(cache.name())) {
      throw new MisconfigurationException(
          "Cache '%s' is built by hand, so properties and customizers do not reach it."
              .formatted(cache.name()),
          "Move its settings to its builder.");
    }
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
