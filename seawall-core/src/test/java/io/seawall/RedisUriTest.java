package io.seawall;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.lettuce.core.RedisURI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hosts that resolvers accept and {@code java.net.URI} does not. None of them is dialled. */
class RedisUriTest {
  @ParameterizedTest
  @CsvSource({
    "redis://redis_cache, redis_cache, 6379, 0",
    "redis://redis_cache:7000, redis_cache, 7000, 0",
    "rediss://app:p%40ss@shop_redis_1.shop_default:7000/3, shop_redis_1.shop_default, 7000, 3",
    "redis://redis.1st:7000/1?clientName=shop, redis.1st, 7000, 1"
  })
  void hostAndPortAreToldApart(String text, String host, int port, int database) {
    assertThat(RedisSettings.of(text).toConfig().seeds().get(0))
        .extracting(RedisURI::getHost, RedisURI::getPort, RedisURI::getDatabase)
        .containsExactly(host, port, database);
  }

  @ParameterizedTest
  @ValueSource(strings = {"port", "99999", "1:2"})
  void aBadPortIsStillRefused(String port) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RedisSettings.of("redis://:hunter2@redis_cache:" + port))
        .withMessageNotContaining("hunter2");
  }
}
