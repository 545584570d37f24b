package io.seawall.benchmarks.client;

import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.cache.RedisCacheWriter;
import org.springframework.data.redis.connection.RedisClusterConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.serializer.JacksonJsonRedisSerializer;
import org.springframework.data.redis.serializer.RedisSerializationContext.SerializationPair;
import org.springframework.data.redis.serializer.RedisSerializer;

/** Spring Data Redis's cache on one shared Lettuce connection. It has no lock and no local tier. */
public final class SpringDataClient implements Client {
  private static final String PREFIX = Catalogue.CACHE + "::";

  private final RedisTemplate<String, Product> template = new RedisTemplate<>();
  private final RedisCacheWriter writer;
  private final Cache cache;
  private final Database database;

  public SpringDataClient(Needs needs) {
    database = needs.database();
    LettuceConnectionFactory connections = connect(needs.site());
    writer = writer(connections);
    cache = Objects.requireNonNull(manager(connections, Product.class).getCache(Catalogue.CACHE));
    template.setConnectionFactory(connections);
    template.setKeySerializer(RedisSerializer.string());
    template.setValueSerializer(new JacksonJsonRedisSerializer<>(Product.class));
    template.afterPropertiesSet();
  }

  static LettuceConnectionFactory connect(Site site) {
    List<String> nodes = site.uris().stream().map(uri -> URI.create(uri).getAuthority()).toList();
    LettuceConnectionFactory connections =
        new LettuceConnectionFactory(
            site.isCluster()
                ? new RedisClusterConfiguration(nodes)
                : LettuceConnectionFactory.createRedisConfiguration(site.uri()));
    connections.start();
    return site.own(connections, LettuceConnectionFactory::destroy);
  }

  /** Typed JSON stands in for the default codec, Java serialization, which is slower. */
  static RedisCacheManager manager(LettuceConnectionFactory connections, Class<?> type) {
    return manager(writer(connections), new JacksonJsonRedisSerializer<>(type));
  }

  private static RedisCacheManager manager(RedisCacheWriter writer, RedisSerializer<?> codec) {
    RedisCacheConfiguration defaults =
        RedisCacheConfiguration.defaultCacheConfig()
            .entryTtl(Catalogue.TTL)
            .serializeValuesWith(SerializationPair.fromSerializer(codec));
    return RedisCacheManager.builder(writer).cacheDefaults(defaults).build();
  }

  /** By default a put or an eviction would return before Redis has it. */
  private static RedisCacheWriter writer(LettuceConnectionFactory connections) {
    return RedisCacheWriter.create(connections, settings -> settings.immediateWrites());
  }

  @Override
  public @Nullable Product get(String key) {
    return cache.get(key, () -> database.find(key));
  }

  @Override
  public CompletableFuture<? extends @Nullable Object> getAsync(String key) {
    return Objects.requireNonNull(cache.retrieve(key))
        .thenApply(wrapper -> ((Cache.ValueWrapper) wrapper).get());
  }

  /** The cache has no bulk read, so this is the template's, on the same entries. */
  @Override
  public Collection<Product> getAll(Set<String> keys) {
    return template.opsForValue().multiGet(keys.stream().map(PREFIX::concat).toList());
  }

  @Override
  public void put(String key, Product value) {
    cache.put(key, value);
  }

  @Override
  public void invalidate(String key) {
    cache.evict(key);
  }

  /** The bytes go to Redis as they are, which makes a put a bare {@code SET}. */
  @Override
  public Blobs blobs() {
    Cache blobs =
        Objects.requireNonNull(manager(writer, RedisSerializer.byteArray()).getCache(Blobs.CACHE));
    return new Blobs(blobs::put, key -> blobs.get(key, byte[].class));
  }

  @Override
  public void fill(List<String> keys) {
    var json = new JacksonJsonRedisSerializer<>(Product.class);
    database.findAll(keys).entrySet().stream()
        .map(
            row ->
                writer.store(
                    Catalogue.CACHE,
                    (PREFIX + row.getKey()).getBytes(StandardCharsets.UTF_8),
                    json.serialize(row.getValue()),
                    Catalogue.TTL))
        .toList()
        .forEach(CompletableFuture::join);
  }
}
