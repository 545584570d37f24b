package io.seawall.benchmarks.client;

import com.google.common.collect.Maps;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import io.seawall.internal.value.ValueSerializer;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** No cache: Lettuce's own commands, and Seawall's codec. It shows what a cache adds to those. */
public final class BareClient implements Client {
  private final ValueSerializer<Product> codec = new ValueSerializer<>(Product.class);
  private final RedisCommands<String, byte[]> redis;
  private final Database database;

  public BareClient(Needs needs) {
    Site site = needs.site();
    redis =
        site.own(RedisClient.create(site.uri()), RedisClient::shutdown)
            .connect(RedisCodec.of(StringCodec.UTF8, ByteArrayCodec.INSTANCE))
            .sync();
    database = needs.database();
  }

  @Override
  public Product get(String key) {
    return decode(redis.get(key));
  }

  @Override
  public Collection<Product> getAll(Set<String> keys) {
    return redis.mget(keys.toArray(String[]::new)).stream()
        .map(entry -> decode(entry.getValue()))
        .toList();
  }

  @Override
  public void fill(List<String> keys) {
    redis.mset(Maps.transformValues(database.findAll(keys), codec::encode));
  }

  private Product decode(byte[] bytes) {
    return codec.decode(bytes, 0, bytes.length);
  }
}
