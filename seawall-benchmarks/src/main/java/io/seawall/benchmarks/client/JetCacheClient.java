package io.seawall.benchmarks.client;

import com.alicp.jetcache.Cache;
import com.alicp.jetcache.CacheGetResult;
import com.alicp.jetcache.CacheResult;
import com.alicp.jetcache.SimpleCacheManager;
import com.alicp.jetcache.anno.CacheConsts;
import com.alicp.jetcache.anno.CacheType;
import com.alicp.jetcache.embedded.CaffeineCacheBuilder;
import com.alicp.jetcache.redis.lettuce.JetCacheCodec;
import com.alicp.jetcache.redis.lettuce.RedisLettuceCacheBuilder;
import com.alicp.jetcache.support.Fastjson2KeyConvertor;
import com.alicp.jetcache.support.Kryo5ValueDecoder;
import com.alicp.jetcache.support.Kryo5ValueEncoder;
import com.alicp.jetcache.template.CacheBuilderTemplate;
import com.alicp.jetcache.template.NotifyMonitorInstaller;
import com.alicp.jetcache.template.QuickConfig;
import io.lettuce.core.RedisClient;
import io.lettuce.core.cluster.RedisClusterClient;
import io.seawall.benchmarks.report.Validity;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * JetCache from its cache manager, on Lettuce with Kryo. It lets one caller on a node load, keeps
 * nulls, and with two levels tells other nodes of each change.
 */
public final class JetCacheClient implements Client {
  private static final int REMOTE_LEVEL = 1;

  private final Cache<String, Product> cache;
  private final Database database;
  private final SimpleCacheManager manager = new SimpleCacheManager();
  private final boolean localTier;

  @SuppressWarnings("unchecked") // The template takes an array of maps.
  public JetCacheClient(Needs needs) {
    database = needs.database();
    localTier = needs.localTier();
    CacheBuilderTemplate template =
        new CacheBuilderTemplate(
            false,
            Map.of(CacheConsts.DEFAULT_AREA, local()),
            Map.of(CacheConsts.DEFAULT_AREA, remote(needs.site())));
    template
        .getCacheMonitorInstallers()
        .add(new NotifyMonitorInstaller(area -> template.getCacheBuilder(REMOTE_LEVEL, area)));
    manager.setCacheBuilderTemplate(template);
    needs.site().own(manager, SimpleCacheManager::close);
    cache = open(Catalogue.CACHE);
    Validity.verify(
        (manager.getBroadcastManager(CacheConsts.DEFAULT_AREA) != null) == needs.localTier(),
        "JetCache tells other nodes of changes exactly when it has a local tier");
  }

  private <V> Cache<String, V> open(String name) {
    return manager.getOrCreateCache(
        QuickConfig.newBuilder(name)
            .cacheType(localTier ? CacheType.BOTH : CacheType.REMOTE)
            .syncLocal(localTier)
            .expire(Catalogue.TTL)
            .localLimit(Catalogue.LOCAL_SIZE)
            .penetrationProtect(true)
            .cacheNullValue(true)
            .build());
  }

  public static CaffeineCacheBuilder<?> local() {
    return CaffeineCacheBuilder.createCaffeineCacheBuilder()
        .keyConvertor(Fastjson2KeyConvertor.INSTANCE)
        .limit(Catalogue.LOCAL_SIZE)
        .expireAfterWrite(Catalogue.TTL.toSeconds(), TimeUnit.SECONDS);
  }

  @SuppressWarnings("unchecked") // JetCache's codec is a raw type.
  public static RedisLettuceCacheBuilder<?> remote(Site site) {
    var builder =
        RedisLettuceCacheBuilder.createRedisLettuceCacheBuilder()
            .keyPrefix("jetcache:")
            .broadcastChannel("jetcache")
            .asyncResultTimeoutInMillis(SeawallClient.REDIS_TIMEOUT.toMillis())
            .keyConvertor(Fastjson2KeyConvertor.INSTANCE)
            .valueEncoder(Kryo5ValueEncoder.INSTANCE)
            .valueDecoder(Kryo5ValueDecoder.INSTANCE)
            .expireAfterWrite(Catalogue.TTL.toSeconds(), TimeUnit.SECONDS);
    if (site.isCluster()) {
      var client = site.own(RedisClusterClient.create(site.uri()), RedisClusterClient::shutdown);
      return builder
          .redisClient(client)
          .pubSubConnection(client.connectPubSub(new JetCacheCodec()));
    }
    var client = site.own(RedisClient.create(site.uri()), RedisClient::shutdown);
    return builder.redisClient(client).pubSubConnection(client.connectPubSub(new JetCacheCodec()));
  }

  /** JetCache sends what it loaded to Redis, and does not wait for the answer. */
  @Override
  public @Nullable Product get(String key) {
    return cache.computeIfAbsent(key, database::find);
  }

  @Override
  public @Nullable Product lookup(String key) {
    return cache.GET(key).getValue();
  }

  @Override
  public CompletableFuture<? extends @Nullable Object> getAsync(String key) {
    CacheGetResult<Product> result = cache.GET(key);
    return result.future().thenApply(done -> result.getValue()).toCompletableFuture();
  }

  @Override
  public Collection<Product> getAll(Set<String> keys) {
    return cache.getAll(keys).values();
  }

  @Override
  public void put(String key, Product value) {
    await(cache.PUT(key, value));
  }

  @Override
  public void invalidate(String key) {
    await(cache.REMOVE(key));
  }

  @Override
  public Blobs blobs() {
    Cache<String, byte[]> blobs = open(Blobs.CACHE);
    return new Blobs((key, value) -> await(blobs.PUT(key, value)), blobs::get);
  }

  @Override
  public void fill(List<String> keys) {
    await(cache.PUT_ALL(database.findAll(keys)));
  }

  private static void await(CacheResult write) {
    write.future().toCompletableFuture().join();
  }
}
