package io.seawall.benchmarks;

import java.util.Objects;
import org.springframework.cache.Cache;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.serializer.JacksonJsonRedisSerializer;
import org.springframework.data.redis.serializer.RedisSerializationContext.SerializationPair;

/**
 * Spring Data Redis on one shared Lettuce connection, with its default writer, which never locks.
 */
final class SpringSetUps {
  private SpringSetUps() {}

  /** Typed JSON stands in for the default codec, Java serialization, which is slower. */
  static Workload redisCache(Rig rig) {
    LettuceConnectionFactory connections =
        rig.own(
            new LettuceConnectionFactory(
                LettuceConnectionFactory.createRedisConfiguration(rig.redis().uri())),
            LettuceConnectionFactory::destroy);
    connections.start();
    RedisCacheConfiguration defaults =
        RedisCacheConfiguration.defaultCacheConfig()
            .entryTtl(Catalogue.TTL)
            .serializeValuesWith(
                SerializationPair.fromSerializer(new JacksonJsonRedisSerializer<>(Product.class)));
    Cache cache =
        Objects.requireNonNull(
            RedisCacheManager.builder(connections)
                .cacheDefaults(defaults)
                .build()
                .getCache("products"));
    // Unlike put, this waits for Redis.
    Catalogue.products().forEach(cache::putIfAbsent);
    return Hits.fromRedis(rig, key -> cache.get(key, Product.class));
  }
}
