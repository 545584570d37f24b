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

  static Workload redisCache(Rig rig) {
    Cache cache = Objects.requireNonNull(redisManager(rig).getCache("products"));
    // Unlike put, this waits for Redis.
    Catalogue.products().forEach(cache::putIfAbsent);
    return Hits.fromRedis(rig, key -> cache.get(key, Product.class));
  }

  /** Typed JSON stands in for the default codec, Java serialization, which is slower. */
  static RedisCacheManager redisManager(Rig rig) {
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
    return RedisCacheManager.builder(connections).cacheDefaults(defaults).build();
  }
}
