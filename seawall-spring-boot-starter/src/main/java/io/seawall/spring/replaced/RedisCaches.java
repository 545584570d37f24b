package io.seawall.spring.replaced;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.BeanWrapper;
import org.springframework.beans.BeanWrapperImpl;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.cache.Cache;
import org.springframework.data.redis.cache.RedisCache;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.util.ReflectionUtils;

/** Reads Spring Data Redis's caches. */
public final class RedisCaches {
  private static final Set<String> FACTORIES =
      Set.of(
          "org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory",
          "org.springframework.data.redis.connection.jedis.JedisConnectionFactory",
          "org.redisson.spring.data.connection.RedissonConnectionFactory");

  /** A subclass may override these, because they are asked. */
  private static final Method CREATE_KEY = protectedMethod("createCacheKey", Object.class);

  private static final Method SERIALIZE_KEY = protectedMethod("serializeCacheKey", String.class);

  private static final RedisCacheConfiguration DEFAULTS =
      RedisCacheConfiguration.defaultCacheConfig();
  private static final List<String> DEFAULT_CONVERTERS = convertersOf(DEFAULTS);

  private RedisCaches() {}

  /**
   * The name under which two caches shared their entries: for the default prefix the cache's own,
   * and else what the current caller's keys begin with.
   *
   * @param commonPrefix what Seawall's namespace stands for already
   */
  public static String nameOf(Cache cache, String commonPrefix) {
    Object key = ReflectionUtils.invokeMethod(CREATE_KEY, cache, "");
    var bytes = (byte[]) requireNonNull(ReflectionUtils.invokeMethod(SERIALIZE_KEY, cache, key));
    String prefix = new String(bytes, StandardCharsets.UTF_8);
    String own = prefix.startsWith(commonPrefix) ? prefix.substring(commonPrefix.length()) : prefix;
    if (own.isEmpty()) {
      return "(no prefix)";
    } else if (own.endsWith("::") && own.length() > 2) {
      return own.substring(0, own.length() - 2);
    }
    // The prefixes "dept" and "dept::" kept their entries apart.
    return own.endsWith(":") ? own : own + "*";
  }

  /** Empty for the application's main Redis, and else where the cache's own is. */
  public static String addressOf(Cache cache, BeanFactory beans) {
    return requireNonNullElse(findAddress(cache, beans), "");
  }

  static ReplacedCache.Storage storageOf(Cache cache, BeanFactory beans) {
    if (overridesMoreThanKeys(cache.getClass()) || findAddress(cache, beans) == null) {
      return ReplacedCache.Storage.UNKNOWN;
    }
    RedisCacheConfiguration configuration = ((RedisCache) cache).getCacheConfiguration();
    if (configuration.getConversionService().getClass()
            != DEFAULTS.getConversionService().getClass()
        || !convertersOf(configuration).equals(DEFAULT_CONVERTERS)) {
      return ReplacedCache.Storage.REDIS_CUSTOM_KEYS;
    }
    boolean same =
        cache.getClass() == RedisCache.class
            && KnownClasses.isSpringClass(fieldOf(configuration, "keyPrefix").getClass())
            && serializerOf(configuration).getClass() == serializerOf(DEFAULTS).getClass();
    return same ? ReplacedCache.Storage.REDIS : ReplacedCache.Storage.REDIS_BY_CALLER;
  }

  static Lifespan lifespanOf(Cache cache) {
    var function = ((RedisCache) cache).getCacheConfiguration().getTtlFunction();
    Lifespan perEntry =
        new Lifespan(
            null,
            (key, value) -> {
              Duration life = function.getTimeToLive(key, value);
              return life == null || life.isZero() || life.isNegative() ? null : life;
            });
    return KnownClasses.isSpringClass(function.getClass())
        ? Lifespan.of(perEntry.ofEntry("", null))
        : perEntry;
  }

  /** Null if the cache may choose its server or its database for each caller. */
  private static @Nullable String findAddress(Cache cache, BeanFactory beans) {
    Object writer = cache.getNativeCache();
    if (!writer.getClass().getSimpleName().equals("DefaultRedisCacheWriter")
        || !KnownClasses.isSpringClass(writer.getClass())) {
      return null;
    }
    Object factory = fieldOf(writer, "connectionFactory");
    if (!FACTORIES.contains(factory.getClass().getName())) {
      return null;
    } else if (isMainFactory(factory, beans)) {
      return "";
    }
    BeanWrapper settings = new BeanWrapperImpl(factory);
    boolean standalone =
        settings.isReadableProperty("hostName")
            && settings.getPropertyValue("clusterConfiguration") == null
            && settings.getPropertyValue("sentinelConfiguration") == null;
    return standalone
        ? "@%s:%s/%s"
            .formatted(
                settings.getPropertyValue("hostName"),
                settings.getPropertyValue("port"),
                settings.getPropertyValue("database"))
        : null;
  }

  /** A scoped bean is the main one for each tenant in turn. */
  private static boolean isMainFactory(Object factory, BeanFactory beans) {
    return beans instanceof ListableBeanFactory all
        && BeanFactoryUtils.beansOfTypeIncludingAncestors(
                all, RedisConnectionFactory.class, false, true)
            .containsValue(factory)
        && factory.equals(beans.getBeanProvider(RedisConnectionFactory.class).getIfUnique());
  }

  /** The key converters, by their types and classes. No API lists them. */
  private static List<String> convertersOf(RedisCacheConfiguration configuration) {
    Object registry = fieldOf(configuration.getConversionService(), "converters");
    String all = registry + "\n" + fieldOf(registry, "globalConverters");
    return all.replaceAll("@\\p{XDigit}+\\b", "").lines().sorted().toList();
  }

  private static boolean overridesMoreThanKeys(Class<?> type) {
    return type != RedisCache.class
        && (overridesMoreThanKeys(type.getSuperclass())
            || Arrays.stream(type.getDeclaredMethods())
                .filter(
                    it ->
                        !Set.of("createCacheKey", "serializeCacheKey", "toString")
                            .contains(it.getName()))
                .anyMatch(
                    it ->
                        ReflectionUtils.findMethod(
                                RedisCache.class, it.getName(), it.getParameterTypes())
                            != null));
  }

  /** An application's own pair of a reader and a writer stands for itself. */
  private static Object serializerOf(RedisCacheConfiguration configuration) {
    Object writer = configuration.getKeySerializationPair().getWriter();
    DirectFieldAccessor fields = new DirectFieldAccessor(writer);
    return fields.isReadableProperty("serializer")
        ? requireNonNullElse(fields.getPropertyValue("serializer"), writer)
        : writer;
  }

  private static Object fieldOf(Object owner, String name) {
    return requireNonNull(new DirectFieldAccessor(owner).getPropertyValue(name));
  }

  private static Method protectedMethod(String name, Class<?> parameter) {
    Method method = requireNonNull(ReflectionUtils.findMethod(RedisCache.class, name, parameter));
    ReflectionUtils.makeAccessible(method);
    return method;
  }
}
