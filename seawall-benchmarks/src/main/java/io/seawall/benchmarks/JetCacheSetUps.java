package io.seawall.benchmarks;

import com.alicp.jetcache.Cache;
import com.alicp.jetcache.MultiLevelCacheBuilder;
import com.alicp.jetcache.embedded.CaffeineCacheBuilder;
import com.alicp.jetcache.redis.lettuce.RedisLettuceCacheBuilder;
import com.alicp.jetcache.support.Fastjson2KeyConvertor;
import com.alicp.jetcache.support.Kryo5ValueDecoder;
import com.alicp.jetcache.support.Kryo5ValueEncoder;
import io.lettuce.core.RedisClient;
import java.util.concurrent.TimeUnit;

/** JetCache from its builders, which is its leanest form: no monitor, loader or refresh. */
final class JetCacheSetUps {
  private JetCacheSetUps() {}

  static Workload twoLevels(Rig rig) {
    Cache<String, Product> local =
        CaffeineCacheBuilder.createCaffeineCacheBuilder()
            .keyConvertor(Fastjson2KeyConvertor.INSTANCE)
            .limit(Catalogue.LOCAL_SIZE)
            .expireAfterWrite(Catalogue.TTL.toSeconds(), TimeUnit.SECONDS)
            .buildCache();
    Cache<String, Product> both =
        MultiLevelCacheBuilder.createMultiLevelCacheBuilder()
            .addCache(local, redis(rig))
            .expireAfterWrite(Catalogue.TTL.toSeconds(), TimeUnit.SECONDS)
            .buildCache();
    return Hits.fromMemory(rig, filled(both)::get);
  }

  static Workload remote(Rig rig) {
    return Hits.fromRedis(rig, filled(redis(rig))::get);
  }

  private static Cache<String, Product> redis(Rig rig) {
    return RedisLettuceCacheBuilder.createRedisLettuceCacheBuilder()
        .redisClient(rig.own(RedisClient.create(rig.redis().uri()), RedisClient::shutdown))
        .keyPrefix("products:")
        .keyConvertor(Fastjson2KeyConvertor.INSTANCE)
        .valueEncoder(Kryo5ValueEncoder.INSTANCE)
        .valueDecoder(Kryo5ValueDecoder.INSTANCE)
        .expireAfterWrite(Catalogue.TTL.toSeconds(), TimeUnit.SECONDS)
        .buildCache();
  }

  private static Cache<String, Product> filled(Cache<String, Product> cache) {
    cache.PUT_ALL(Catalogue.products()).future().toCompletableFuture().join();
    return cache;
  }
}
