package io.seawall.benchmarks;

import static java.util.Objects.requireNonNull;

import io.seawall.CacheStats;
import io.seawall.GuardedCache;
import io.seawall.spring.config.SeawallAutoConfiguration;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.caffeine.CaffeineCacheManager;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;

/** One Spring Boot application around {@link ProductService}, on each provider of caches. */
final class AnnotatedSetUps {
  @EnableCaching
  static class Caching {}

  @ImportAutoConfiguration(SeawallAutoConfiguration.class)
  static class Starter {}

  private AnnotatedSetUps() {}

  static Workload starter(Rig rig) {
    ApplicationContext app =
        start(
            rig,
            new SpringApplicationBuilder(Starter.class),
            "--spring.data.redis.url=" + rig.redis().uri(),
            "--seawall.redis.timeout=" + SeawallSetUps.REDIS_TIMEOUT,
            "--seawall.defaults.ttl=" + Catalogue.TTL,
            "--seawall.defaults.local-ttl=" + Catalogue.TTL,
            "--seawall.defaults.local-size=" + Catalogue.LOCAL_SIZE);
    Workload workload = hits(rig, app, Hits::fromMemory);
    Cache cache = requireNonNull(app.getBean(CacheManager.class).getCache(ProductService.CACHE));
    var guarded = (GuardedCache<?, ?>) cache.getNativeCache();
    return SeawallSetUps.only(rig, guarded, CacheStats::localHits, workload);
  }

  static Workload caffeineManager(Rig rig) {
    CaffeineCacheManager manager = new CaffeineCacheManager();
    manager.setCaffeine(CaffeineSetUps.builder());
    return hits(rig, start(rig, on(manager)), Hits::fromMemory);
  }

  static Workload redisManager(Rig rig) {
    return hits(rig, start(rig, on(SpringSetUps.redisManager(rig))), Hits::fromRedis);
  }

  private static SpringApplicationBuilder on(CacheManager manager) {
    return new SpringApplicationBuilder()
        .initializers(
            (GenericApplicationContext app) -> app.registerBean(CacheManager.class, () -> manager));
  }

  private static ApplicationContext start(
      Rig rig, SpringApplicationBuilder builder, String... arguments) {
    return rig.own(
        builder
            .sources(Caching.class, ProductService.class)
            .bannerMode(Banner.Mode.OFF)
            .logStartupInfo(false)
            .run(arguments),
        ConfigurableApplicationContext::close);
  }

  /** Fills the cache through the method, which must not run again once the timing has begun. */
  private static Workload hits(
      Rig rig, ApplicationContext app, BiFunction<Rig, Function<String, Product>, Workload> tier) {
    ProductService service = app.getBean(ProductService.class);
    Catalogue.keys().forEach(service::find);
    Workload workload = tier.apply(rig, service::find);
    long before = service.runs();
    rig.afterwards(
        reads -> {
          long runs = service.runs() - before;
          Rig.verify(runs == 0, "the cache answered: the method ran %d times".formatted(runs));
        });
    return workload;
  }
}
