package io.seawall.benchmarks.protection;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.alicp.jetcache.Cache;
import com.alicp.jetcache.CacheBuilder;
import com.alicp.jetcache.RefreshPolicy;
import com.alicp.jetcache.SimpleCacheManager;
import com.alicp.jetcache.anno.CacheConsts;
import com.alicp.jetcache.anno.CacheType;
import com.alicp.jetcache.embedded.CaffeineCacheBuilder;
import com.alicp.jetcache.redis.lettuce.JetCacheCodec;
import com.alicp.jetcache.redis.lettuce.LettuceConnectionManager;
import com.alicp.jetcache.redis.lettuce.RedisLettuceCacheBuilder;
import com.alicp.jetcache.support.Fastjson2KeyConvertor;
import com.alicp.jetcache.support.JetCacheExecutor;
import com.alicp.jetcache.support.Kryo5ValueDecoder;
import com.alicp.jetcache.support.Kryo5ValueEncoder;
import com.alicp.jetcache.template.CacheBuilderTemplate;
import com.alicp.jetcache.template.NotifyMonitorInstaller;
import com.alicp.jetcache.template.QuickConfig;
import io.lettuce.core.RedisClient;
import io.lettuce.core.resource.ClientResources;
import io.seawall.cli.drill.Contender;
import io.seawall.cli.drill.Row;
import io.seawall.cli.drill.Stage;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** Two levels, with {@code syncLocal}, {@code penetrationProtect}, cached nulls and refresh. */
final class JetCachePeer implements Contender {
  /** As many as a Seawall node keeps beside its values. */
  private static final int ROOM_FOR_NULLS = 10_000;

  private static final int REFRESH_THREADS_PER_JVM = 10;

  @Override
  public String name() {
    return "JetCache";
  }

  @Override
  public Node start(Setup setup) {
    // The pool is static, so the nodes in this JVM would share what each should have to itself.
    ((ScheduledThreadPoolExecutor) JetCacheExecutor.heavyIOExecutor())
        .setCorePoolSize(REFRESH_THREADS_PER_JVM * Stage.NODES);
    ClientResources resources = Clients.lettuceResources();
    RedisClient client = RedisClient.create(resources, setup.redisUri());
    client.setOptions(Clients.FAIL_FAST);
    SimpleCacheManager manager = new SimpleCacheManager();
    manager.setCacheBuilderTemplate(tiers(client, setup));
    Cache<String, Row> rows = manager.getOrCreateCache(protections(setup));
    return new Node() {
      @Override
      public @Nullable Row get(String key) {
        return rows.get(key);
      }

      @Override
      public void invalidate(String key) {
        rows.remove(key);
      }

      @Override
      public void close() {
        manager.close();
        LettuceConnectionManager.defaultManager().removeAndClose(client);
        resources.shutdown();
      }
    };
  }

  @SuppressWarnings("unchecked") // The template takes its tiers as generic varargs.
  private static CacheBuilderTemplate tiers(RedisClient client, Setup setup) {
    CacheBuilder local = CaffeineCacheBuilder.createCaffeineCacheBuilder();
    CacheBuilder remote =
        RedisLettuceCacheBuilder.createRedisLettuceCacheBuilder()
            .redisClient(client)
            .pubSubConnection(client.connectPubSub(new JetCacheCodec()))
            .broadcastChannel(setup.namespace())
            .asyncResultTimeoutInMillis(setup.redisTimeout().toMillis())
            .valueEncoder(Kryo5ValueEncoder.INSTANCE)
            .valueDecoder(Kryo5ValueDecoder.INSTANCE);
    CacheBuilderTemplate tiers =
        new CacheBuilderTemplate(
            true,
            Map.of(CacheConsts.DEFAULT_AREA, local),
            Map.of(CacheConsts.DEFAULT_AREA, remote));
    tiers
        .getCacheMonitorInstallers()
        .add(new NotifyMonitorInstaller(area -> tiers.getCacheBuilder(1, area)));
    return tiers;
  }

  /** Refreshes after four fifths of a life, as Seawall does. */
  private static QuickConfig protections(Setup setup) {
    long life = setup.ttl().toMillis();
    return QuickConfig.newBuilder(setup.namespace() + ":")
        .cacheType(CacheType.BOTH)
        .keyConvertor(Fastjson2KeyConvertor.INSTANCE)
        .expire(setup.ttl())
        .localLimit(setup.keys().size() + ROOM_FOR_NULLS)
        .syncLocal(true)
        .penetrationProtect(true)
        .cacheNullValue(true)
        .refreshPolicy(
            RefreshPolicy.newPolicy(life * 4 / 5, MILLISECONDS)
                .stopRefreshAfterLastAccess(life, MILLISECONDS))
        .<String, Row>loader(setup.loader()::load)
        .build();
  }
}
