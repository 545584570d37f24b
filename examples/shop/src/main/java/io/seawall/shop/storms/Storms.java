package io.seawall.shop.storms;

import static java.util.Objects.requireNonNull;

import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.shop.Carts;
import io.seawall.shop.Catalog;
import io.seawall.spring.SeawallCustomizer;
import java.time.Duration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.cache.CacheManager;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Sets up the traffic and the storms, if {@code shop.storms} is true. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty("shop.storms")
@EnableScheduling
class Storms {
  private final Weather weather = new Weather();

  @Bean
  SeawallCustomizer demoNode() {
    return seawall ->
        seawall
            .nodeName("shop-" + ProcessHandle.current().pid())
            .alerts(alerts -> alerts.startUpGrace(Duration.ofSeconds(10)));
  }

  @Bean
  Weather weather() {
    return weather;
  }

  @Bean
  DistantDatabase distantDatabase() {
    return new DistantDatabase(weather);
  }

  @Bean
  Crowd crowd(Seawall seawall) {
    return new Crowd(seawall.callers());
  }

  @Bean
  @SuppressWarnings("unchecked")
  Traffic traffic(Crowd crowd, Catalog catalog, Carts carts, CacheManager caches) {
    Object pages = requireNonNull(caches.getCache("products")).getNativeCache();
    return new Traffic(weather, crowd, catalog, carts, (GuardedCache<Long, ?>) pages);
  }
}
