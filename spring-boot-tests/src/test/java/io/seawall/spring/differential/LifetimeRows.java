package io.seawall.spring.differential;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.cache.Cache;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.caffeine.CaffeineCacheManager;
import org.springframework.context.annotation.Bean;
import org.springframework.data.redis.cache.RedisCache;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/** An entry lives as long as the old manager was told to keep it. */
final class LifetimeRows {
  static final Duration SHORT = Duration.ofSeconds(2);

  /** Or Redis would keep an entry past its ttl, as a stale value. */
  private static final String NOTHING_STALE = "seawall.defaults.stale-if-error=0";

  static class RedisConfigurationBean {
    @Bean
    RedisCacheConfiguration cacheConfiguration() {
      return living(Duration.ofSeconds(90));
    }
  }

  static class RedisManager {
    @Bean
    RedisCacheManager cacheManager(RedisConnectionFactory connections) {
      return RedisCacheManager.builder(BootLine.immediateWriter(connections))
          .cacheDefaults(living(Duration.ofHours(6)))
          .withCacheConfiguration("brief", living(SHORT))
          .withCacheConfiguration(
              "computed",
              RedisCacheConfiguration.defaultCacheConfig()
                  .entryTtl((key, value) -> Duration.ofSeconds(90)))
          .build();
    }
  }

  /** Reads a lifetime from a name such as {@code dept#60s}, and names the cache {@code dept}. */
  static class LifetimeInName extends RedisCacheManager {
    LifetimeInName(RedisConnectionFactory connections) {
      super(BootLine.immediateWriter(connections), living(Duration.ofHours(6)));
    }

    @Override
    protected RedisCache createRedisCache(String name, RedisCacheConfiguration defaults) {
      String[] parts = name.split("#");
      return super.createRedisCache(
          parts[0],
          parts.length == 1 ? defaults : defaults.entryTtl(DurationStyle.detectAndParse(parts[1])));
    }
  }

  static class CaffeineManager {
    @Bean
    CaffeineCacheManager cacheManager() {
      CaffeineCacheManager manager = new CaffeineCacheManager();
      manager.setCaffeine(Caffeine.newBuilder().expireAfterWrite(SHORT));
      manager.registerCustomCache("idle", Caffeine.newBuilder().expireAfterAccess(SHORT).build());
      return manager;
    }
  }

  /** Two annotations lead to one cache. */
  static class TwoNames {
    @Cacheable("area#60s")
    public String brief(String key) {
      return "value";
    }

    @Cacheable("area#7200s")
    public String lasting(String key) {
      return "value";
    }
  }

  private LifetimeRows() {}

  static Stream<Row> all() {
    Application redis = Application.takenOver(RedisManager.class).with(NOTHING_STALE);
    Application named = Application.takenOver(LifetimeInName.class).with(NOTHING_STALE);
    Application caffeine = Application.takenOver(CaffeineManager.class);
    return Stream.of(
        expires("Caffeine's expireAfterWrite", caffeine, "written"),
        expires("Caffeine's expireAfterAccess", caffeine, "idle"),
        expires(
            "spring.cache.caffeine.spec",
            Application.takenOver()
                .with(
                    "spring.cache.type=caffeine", "spring.cache.caffeine.spec=expireAfterWrite=2s"),
            "specified"),
        expires("one cache's RedisCacheConfiguration", redis, "brief"),
        keptFor("a RedisCacheManager's default of six hours", redis, "lasting", 6 * 3600),
        keptFor("a RedisCacheConfiguration's function", redis, "computed", 90),
        keptFor("the name dept#60s", named, "dept#60s", 60),
        evictionWithoutLifetime(named),
        named.row(
            "lifetime: two annotations each keep their own",
            LifetimeRows::twoAnnotations,
            TwoNames.class),
        twoLifetimes(named, "team", 60, 7200),
        twoLifetimes(named, "unit", 7200, 60),
        keptFor(
            "a RedisCacheConfiguration bean",
            Application.takenOver(RedisConfigurationBean.class)
                .with("spring.cache.type=redis", NOTHING_STALE),
            "configured",
            90),
        keptFor(
            "spring.cache.redis.time-to-live",
            Application.onOwnManager()
                .with(
                    "spring.cache.type=redis",
                    "spring.cache.redis.time-to-live=90s",
                    NOTHING_STALE),
            "timed",
            90));
  }

  /** For a lifetime of {@link #SHORT}. The peers' clocks cannot be set, so this waits. */
  static Row expires(String name, Application application, String cache) {
    Finder finder = Finder.ofCache(cache);
    Row.Script script =
        trial -> {
          // A busy machine can spend a short life between two calls, so this has several tries.
          trial.judge(
              Aspect.CACHED,
              () ->
                  assertThat(
                          Stream.generate(Trial::newKey)
                              .limit(3)
                              .anyMatch(k -> hits(trial, finder, k)))
                      .as("a hit")
                      .isTrue());
          String key = Trial.newKey();
          finder.findOr(trial.first(), key, "old");
          Thread.sleep(SHORT.toMillis() + 200);
          trial.judge(
              Aspect.LIFETIME,
              () -> assertThat(finder.findOr(trial.first(), key, "new")).isEqualTo("new"));
        };
    return application.row("lifetime: " + name, script, finder.type());
  }

  private static boolean hits(Trial trial, Finder finder, String key) {
    finder.findOr(trial.first(), key, "old");
    return finder.findOr(trial.first(), key, "new").equals("old");
  }

  /** Seawall shortens each life by up to a quarter. */
  private static Row keptFor(String name, Application application, String cache, long seconds) {
    Finder finder = Finder.ofCache(cache);
    Row.Script script =
        trial -> {
          String key = Trial.newKey();
          finder.findOr(trial.first(), key, "value");
          judgeLifetime(trial, key, seconds);
        };
    return application.row("lifetime: " + name, script, finder.type());
  }

  private static Row twoLifetimes(Application application, String cache, int first, int second) {
    Row.Script script =
        trial -> {
          for (long seconds : List.of(first, second, first)) {
            Cache named = trial.cache(cache + "#" + seconds + "s");
            String loaded = Trial.newKey();
            String put = Trial.newKey();
            named.get(loaded, () -> "value");
            named.put(put, "value");
            judgeLifetime(trial, loaded, seconds);
            judgeLifetime(trial, put, seconds);
          }
        };
    return application.row(
        "lifetime: %s#%ds and then #%ds each keep their own".formatted(cache, first, second),
        script);
  }

  private static void twoAnnotations(Trial trial) {
    String brief = Trial.newKey();
    String lasting = Trial.newKey();
    trial.bean(TwoNames.class).brief(brief);
    trial.bean(TwoNames.class).lasting(lasting);
    judgeLifetime(trial, brief, 60);
    judgeLifetime(trial, lasting, 7200);
  }

  /** A fill may reach Redis after the call has returned. */
  private static void judgeLifetime(Trial trial, String key, long seconds) {
    trial.judge(
        Aspect.LIFETIME,
        () ->
            Trial.soon(
                () ->
                    assertThat(secondsLeft(key))
                        .as("seconds left in Redis")
                        .isBetween(seconds * 6 / 10, seconds + 1)));
  }

  private static Row evictionWithoutLifetime(Application application) {
    Finder finder = Finder.ofCache("site#60s");
    Row.Script script =
        trial -> {
          String key = Trial.newKey();
          finder.findOr(trial.first(), key, "old");
          trial.cache("site").evict(key);
          trial.judge(
              Aspect.EVICTED,
              () -> assertThat(finder.findOr(trial.first(), key, "new")).isEqualTo("new"));
        };
    return application.row("an eviction from site reaches site#60s", script, finder.type());
  }

  private static long secondsLeft(String key) {
    List<?> names = (List<?>) Fleet.REDIS.call("KEYS", "*" + key + "*");
    // A put also leaves short-lived records under the keys that print alike.
    return names.stream()
        .mapToLong(name -> (Long) Fleet.REDIS.call("PTTL", name) / 1000)
        .max()
        .orElse(0);
  }

  private static RedisCacheConfiguration living(Duration ttl) {
    return RedisCacheConfiguration.defaultCacheConfig().entryTtl(ttl);
  }
}
