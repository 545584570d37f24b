package io.seawall.cli.contender;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.ClientOptions.DisconnectedBehavior;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.Delay;
import io.seawall.cli.drill.Contender;
import io.seawall.cli.drill.Row;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The usual way, written with care: GET, on a miss query and SET with a time to live, and DEL after
 * a write. When Redis fails, the database answers.
 */
public final class CacheAside implements Contender {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** As often as Seawall tries. Lettuce's default backs off to 30 s. */
  private static final Delay RECONNECT = Delay.constant(Duration.ofMillis(200));

  /** By default each command would wait out its timeout while there is no connection. */
  private static final ClientOptions FAIL_FAST =
      ClientOptions.builder().disconnectedBehavior(DisconnectedBehavior.REJECT_COMMANDS).build();

  @Override
  public String name() {
    return "cache-aside";
  }

  @Override
  public Node start(Setup setup) {
    ClientResources resources = ClientResources.builder().reconnectDelay(RECONNECT).build();
    RedisClient client = RedisClient.create(resources, setup.redisUri());
    client.setOptions(FAIL_FAST);
    StatefulRedisConnection<String, String> connection = client.connect();
    connection.setTimeout(setup.redisTimeout());
    RedisCommands<String, String> redis = connection.sync();
    String prefix = setup.namespace() + ":";
    return new Node() {
      @Override
      public @Nullable Row get(String key) throws IOException, SQLException {
        String cached;
        try {
          cached = redis.get(prefix + key);
        } catch (RedisException e) {
          // No SET follows, so that the read pays for one timeout at most.
          return setup.loader().load(key);
        }
        if (cached != null) {
          return JSON.readValue(cached, Row.class);
        }
        Row row = setup.loader().load(key);
        if (row != null) {
          String json = JSON.writeValueAsString(row);
          attempt(() -> redis.set(prefix + key, json, SetArgs.Builder.px(setup.ttl())));
        }
        return row;
      }

      @Override
      public void invalidate(String key) {
        attempt(() -> redis.del(prefix + key));
      }

      @Override
      public void close() {
        client.close();
        resources.shutdown();
      }
    };
  }

  private static void attempt(Runnable command) {
    try {
      command.run();
    } catch (RedisException e) {
      // The database has done its part, so the request succeeds without Redis.
    }
  }
}
