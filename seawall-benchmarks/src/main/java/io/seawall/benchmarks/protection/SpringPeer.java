package io.seawall.benchmarks.protection;

import io.lettuce.core.resource.ClientResources;
import io.seawall.cli.drill.Contender;
import io.seawall.cli.drill.Row;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.cache.RedisCacheWriter;
import org.springframework.data.redis.cache.RedisCacheWriter.TtlFunction;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/**
 * Spring Data Redis, called as {@code @Cacheable(sync = true)} calls it under a {@code
 * LoggingCacheErrorHandler}: when Redis fails, the database answers. It caches nulls by default.
 *
 * @param locking whether a load takes the writer's lock, of which there is one for the whole cache
 */
record SpringPeer(String name, boolean locking) implements Contender {
  /** Seawall's lease. By default a lock that an outage leaves behind would stay for ever. */
  private static final TtlFunction LOCK_LIFE = TtlFunction.just(Duration.ofSeconds(2));

  @Override
  public Node start(Setup setup) {
    ClientResources resources = Clients.lettuceResources();
    LettuceConnectionFactory connections =
        new LettuceConnectionFactory(
            LettuceConnectionFactory.createRedisConfiguration(setup.redisUri()),
            LettuceClientConfiguration.builder()
                .clientResources(resources)
                .clientOptions(Clients.FAIL_FAST)
                .commandTimeout(setup.redisTimeout())
                .build());
    connections.setEagerInitialization(true);
    connections.start();
    Cache rows = cache(connections, setup);
    return new Node() {
      @Override
      public @Nullable Row get(String key) throws SQLException {
        try {
          return rows.get(key, () -> setup.loader().load(key));
        } catch (DataAccessException e) {
          return setup.loader().load(key);
        }
      }

      @Override
      public void invalidate(String key) {
        try {
          rows.evict(key);
        } catch (DataAccessException e) {
          // The database has done its part, so the request succeeds without Redis.
        }
      }

      @Override
      public void close() {
        connections.destroy();
        resources.shutdown();
      }
    };
  }

  /** Without immediate writes, an eviction would return before Redis has it. */
  private Cache cache(LettuceConnectionFactory connections, Setup setup) {
    RedisCacheWriter writer =
        RedisCacheWriter.create(
            connections,
            options -> {
              options.immediateWrites();
              if (locking) {
                options.enableLocking(lock -> lock.lockTimeout(LOCK_LIFE));
              }
            });
    return Objects.requireNonNull(
        RedisCacheManager.builder(writer)
            .cacheDefaults(RedisCacheConfiguration.defaultCacheConfig().entryTtl(setup.ttl()))
            .build()
            .getCache(setup.namespace()));
  }
}
