package io.seawall.spring;

import static io.seawall.spring.Tenants.CURRENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.seawall.GuardedCache;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.aopalliance.intercept.MethodInterceptor;
import org.aspectj.lang.ProceedingJoinPoint;
import org.aspectj.lang.annotation.Around;
import org.aspectj.lang.annotation.Aspect;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.CachingConfigurer;
import org.springframework.cache.caffeine.CaffeineCacheManager;
import org.springframework.cache.concurrent.ConcurrentMapCache;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.cache.interceptor.CacheResolver;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Scope;
import org.springframework.context.annotation.ScopedProxyMode;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** Tenants stay apart when a scope, a proxy or a converter is what separates them. */
class HiddenTenantTest {
  private static final String TAKE_OVER = "seawall.take-over=*";

  static class ScopedFactory {
    @Bean
    @Scope(value = "tenant", proxyMode = ScopedProxyMode.TARGET_CLASS)
    LettuceConnectionFactory factory() {
      return factoryFor(CURRENT.get().equals("red") ? 1 : 2);
    }
  }

  static class ScopedManager {
    @Bean
    @Scope(value = "tenant", proxyMode = ScopedProxyMode.TARGET_CLASS)
    CaffeineCacheManager cacheManager() {
      return new CaffeineCacheManager();
    }
  }

  /** Keeps the first manager that it is given for each tenant. */
  static class Resolving implements CachingConfigurer {
    private final Map<String, CacheManager> byTenant = new ConcurrentHashMap<>();
    private final ObjectProvider<CacheManager> managers;

    Resolving(ObjectProvider<CacheManager> managers) {
      this.managers = managers;
    }

    @Override
    public CacheResolver cacheResolver() {
      return call ->
          List.of(
              byTenant.computeIfAbsent(CURRENT.get(), it -> managers.getObject()).getCache("rows"));
    }
  }

  static class PrototypeManager {
    @Bean
    @Scope("prototype")
    CacheManager cacheManager() {
      return new CaffeineCacheManager();
    }
  }

  static class ManagerWithoutProxy {
    @Bean
    @Scope("tenant")
    CacheManager cacheManager() {
      return new CaffeineCacheManager();
    }
  }

  static class RedisManagerWithoutProxy {
    @Bean
    @Scope("tenant")
    LettuceConnectionFactory factory() {
      return factoryFor(CURRENT.get().equals("red") ? 1 : 2);
    }

    @Bean
    @Scope("tenant")
    CacheManager cacheManager(RedisConnectionFactory factory) {
      return RedisCacheManager.create(factory);
    }
  }

  @Aspect
  static class PrefixingAspect {
    @Around("execution(* org.springframework.cache.CacheManager.getCache(..))")
    public Object prefix(ProceedingJoinPoint call) throws Throwable {
      return call.proceed(new Object[] {CURRENT.get() + ":" + call.getArgs()[0]});
    }
  }

  static class AdvisedManager {
    @Bean
    CacheManager cacheManager() {
      return prefixing(new ConcurrentMapCacheManager());
    }
  }

  static class AdvisedCache {
    @Bean
    CacheManager cacheManager() {
      return new ConcurrentMapCacheManager() {
        @Override
        protected Cache createConcurrentMapCache(String name) {
          return prefixing(new ConcurrentMapCache(name));
        }
      };
    }
  }

  static class AdvisedNativeCache {
    @Bean
    CacheManager cacheManager() {
      CaffeineCacheManager manager = new CaffeineCacheManager();
      manager.registerCustomCache("rows", prefixing(Caffeine.newBuilder().build()));
      return manager;
    }
  }

  static class KeyConverter {
    @Bean
    LettuceConnectionFactory factory() {
      return factoryFor(0);
    }

    @Bean
    CacheManager cacheManager(RedisConnectionFactory factory) {
      RedisCacheConfiguration configuration = RedisCacheConfiguration.defaultCacheConfig();
      configuration.configureKeyConverters(
          all -> all.addConverter(Long.class, String.class, id -> CURRENT.get() + ":" + id));
      return RedisCacheManager.builder(factory).cacheDefaults(configuration).build();
    }
  }

  @AfterEach
  void leaveTenant() {
    CURRENT.remove();
  }

  @Test
  void bootsManagerKeepsItsCachesIfItsConnectionFactoryIsScoped() {
    String log =
        Apps.logOf(
            () -> {
              try (var app = start(List.of(ScopedFactory.class, Apps.autoConfiguration("Cache")))) {
                Tenants.assertCachedApart(app);
              }
            });

    assertThat(log).contains("Cache 'rows' is not protected", "SeawallTenant");
  }

  @ParameterizedTest
  @ValueSource(
      classes = {PrototypeManager.class, ManagerWithoutProxy.class, RedisManagerWithoutProxy.class})
  void eachInstanceOfAManagerBeanHasItsOwnEntries(Class<?> manager) {
    try (var app = start(List.of(manager, Resolving.class), TAKE_OVER)) {
      Tenants.assertCachedApart(app);
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {ScopedManager.class, AdvisedManager.class, AdvisedCache.class})
  void aProxiedManagerOrCacheIsAskedAtEachCall(Class<?> manager) {
    try (var app = start(List.of(manager), TAKE_OVER)) {
      Tenants.assertCachedApart(app);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anAspectAroundGetCacheRunsAtEachCall(boolean bootMakesTheManager) {
    List<Class<?>> beans =
        bootMakesTheManager
            ? List.of(PrefixingAspect.class, Apps.autoConfiguration("Cache"))
            : List.of(PrefixingAspect.class);
    try (var app = start(beans)) {
      Tenants.assertCachedApart(app);
      assertThat(Apps.cache(app, "rows").getNativeCache()).isInstanceOf(GuardedCache.class);
    }
  }

  @ParameterizedTest
  @ValueSource(classes = {AdvisedNativeCache.class, KeyConverter.class})
  void aCacheThatMayRewriteItsKeysIsRefused(Class<?> manager) {
    assertThat(Apps.logOf(() -> assertThatThrownBy(() -> start(List.of(manager), TAKE_OVER))))
        .contains("'rows'", "SeawallTenant");
  }

  @ParameterizedTest
  @ValueSource(classes = {ScopedManager.class, AdvisedCache.class, KeyConverter.class})
  void withANamedTenantSeawallServesTheCache(Class<?> manager) {
    try (var app =
        start(List.of(manager, Tenants.Named.class), TAKE_OVER, "seawall.defaults.ttl=1m")) {
      Tenants.assertCachedApart(app);
      assertThat(Apps.cache(app, "rows").getNativeCache())
          .isInstanceOf(GuardedCache.class)
          .isNotSameAs(Apps.cache(app, "pages").getNativeCache());
    }
  }

  /** A proxy that puts the tenant before the first argument of each call. */
  @SuppressWarnings("unchecked")
  private static <T> T prefixing(T target) {
    ProxyFactory proxy = new ProxyFactory(target);
    proxy.setProxyTargetClass(target.getClass().getName().startsWith("org.springframework."));
    proxy.addAdvice(
        (MethodInterceptor)
            call -> {
              Object[] arguments = call.getArguments();
              if (arguments.length > 0 && call.getMethod().getName().matches("get.*|put")) {
                arguments[0] = CURRENT.get() + ":" + arguments[0];
              }
              return call.proceed();
            });
    return (T) proxy.getProxy();
  }

  private static LettuceConnectionFactory factoryFor(int database) {
    var server = new RedisStandaloneConfiguration("127.0.0.1", Apps.REDIS.port());
    server.setDatabase(database);
    return new LettuceConnectionFactory(server);
  }

  private static ConfigurableApplicationContext start(List<Class<?>> beans, String... properties) {
    return Apps.builder(Apps.fleet(properties))
        .sources(Apps.Small.class, Tenants.TenantScope.class, Tenants.Rows.class)
        .sources(beans.toArray(Class<?>[]::new))
        .run();
  }
}
