package io.seawall.spring.config;

import io.seawall.RedisSettings;
import io.seawall.spring.SeawallCustomizer;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;

/** Tells the node where Redis is. */
@Configuration(proxyBeanMethods = false)
@Import({Boot3Connection.class, Boot4Connection.class})
class RedisConfiguration {
  @Bean
  @Order(NodeConfiguration.FIRST)
  SeawallCustomizer seawallRedis(
      SeawallProperties properties,
      Environment environment,
      ObjectProvider<RedisAddress.ServiceConnection> connections,
      ObjectProvider<SslBundles> bundles,
      ConfigurableListableBeanFactory beans) {
    SeawallProperties.Redis own = properties.redis();
    Supplier<Optional<RedisAddress>> fromProperties =
        () ->
            Optional.ofNullable(
                SpringRedis.bind(Binder.get(environment))
                    .address(name -> bundles.getObject().getBundle(name)));
    FactoryFinder factories = new FactoryFinder(beans);
    return seawall -> {
      if (!own.enabled()) {
        return;
      }
      Optional<RedisSettings> redis =
          own.uris().isEmpty()
              ? Optional.ofNullable(connections.getIfAvailable())
                  .map(RedisAddress.ServiceConnection::address)
                  .or(fromProperties)
                  .map(
                      address ->
                          factories
                              .customizedSettings(address)
                              .orElseGet(() -> RedisErrors.explained(address::toSettings)))
                  .or(factories::settingsIfReadable)
              : Optional.of(RedisErrors.explained(() -> RedisSettings.of(own.uris())));
      redis.ifPresent(
          settings -> {
            new Section("seawall.redis").set("timeout", own.timeout(), settings::timeout);
            seawall.redis(own.behindProxy() ? settings.behindProxy() : settings);
          });
    };
  }
}
