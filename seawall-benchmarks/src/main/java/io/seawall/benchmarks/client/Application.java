package io.seawall.benchmarks.client;

import io.seawall.Seawall;
import io.seawall.spring.config.SeawallAutoConfiguration;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.cache.RedisCacheWriter;

/** One Spring Boot application around {@link ProductService}, on each provider of caches. */
public final class Application {
  /** The kinds of {@code @Cacheable} method. */
  public enum Style {
    PLAIN,
    SYNC,
    REACTIVE
  }

  @EnableCaching
  static class Caching {}

  @ImportAutoConfiguration(SeawallAutoConfiguration.class)
  static class Starter {}

  private final ConfigurableApplicationContext context;
  private final ProductService service;
  private final UnusualService unusual;

  private Application(Needs needs, SpringApplicationBuilder builder, String... arguments) {
    context =
        builder
            .sources(Caching.class)
            .initializers(
                (GenericApplicationContext app) -> {
                  app.registerBean(
                      ProductService.class, () -> new ProductService(needs.database()));
                  app.registerBean(
                      UnusualService.class, () -> new UnusualService(needs.database()));
                })
            .bannerMode(Banner.Mode.OFF)
            .logStartupInfo(false)
            .run(arguments);
    needs.site().own(context, ConfigurableApplicationContext::close);
    context.getBeanProvider(Seawall.class).ifAvailable(SeawallClient::connected);
    service = context.getBean(ProductService.class);
    unusual = context.getBean(UnusualService.class);
  }

  public static Application onStarter(Needs needs) {
    return onStarter(needs, new SpringApplicationBuilder(Starter.class));
  }

  static Application onStarter(
      Needs needs, ApplicationContextInitializer<GenericApplicationContext> moreBeans) {
    return onStarter(needs, new SpringApplicationBuilder(Starter.class).initializers(moreBeans));
  }

  public static Application takingOver(Needs needs, CacheManager manager) {
    return onStarter(needs, with(manager).sources(Starter.class).properties("seawall.take-over=*"));
  }

  private static Application onStarter(Needs needs, SpringApplicationBuilder builder) {
    return new Application(
        needs,
        builder,
        "--spring.data.redis.url=" + needs.site().uri(),
        "--seawall.redis.timeout=" + SeawallClient.REDIS_TIMEOUT,
        "--seawall.defaults.ttl=" + Catalogue.TTL,
        "--seawall.defaults.local-ttl=" + Catalogue.TTL,
        "--seawall.defaults.local-size=" + needs.localSize());
  }

  public static Application onRedisManager(Needs needs) {
    return onRedisManager(needs, app -> {});
  }

  static Application onRedisManager(
      Needs needs, ApplicationContextInitializer<GenericApplicationContext> moreBeans) {
    CacheManager manager =
        SpringDataClient.manager(SpringDataClient.connect(needs.site()), Product.class);
    return new Application(needs, with(manager).initializers(moreBeans));
  }

  public static Application on(Needs needs, CacheManager manager) {
    return new Application(needs, with(manager));
  }

  /** A RedisCacheManager with Spring's default serializer, which is Java's. */
  public static CacheManager serializingManager(Needs needs) {
    return RedisCacheManager.builder(
            RedisCacheWriter.create(
                SpringDataClient.connect(needs.site()), writer -> writer.immediateWrites()))
        .build();
  }

  private static SpringApplicationBuilder with(CacheManager manager) {
    return new SpringApplicationBuilder()
        .initializers(
            (GenericApplicationContext app) -> app.registerBean(CacheManager.class, () -> manager));
  }

  <T> T bean(Class<T> type) {
    return context.getBean(type);
  }

  public UnusualService unusual() {
    return unusual;
  }

  public Client client(Style style) {
    return switch (style) {
      case PLAIN -> service::plain;
      case SYNC -> service::sync;
      case REACTIVE -> key -> service.reactive(key).block();
    };
  }
}
