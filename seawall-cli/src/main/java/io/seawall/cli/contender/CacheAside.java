package io.seawall.cli.contender;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.sync.RedisCommands;
import io.seawall.cli.drill.Contender;
import io.seawall.cli.drill.Row;
import java.io.IOException;
import java.sql.SQLException;

/** The usual way: GET, on a miss query and SET with a time to live, and DEL after a write. */
public final class CacheAside implements Contender {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Override
  public String name() {
    return "cache-aside";
  }

  @Override
  public Node start(Setup setup) {
    RedisURI uri = RedisURI.create(setup.redisUri());
    uri.setTimeout(setup.redisTimeout());
    RedisClient client = RedisClient.create(uri);
    RedisCommands<String, String> redis = client.connect().sync();
    String prefix = setup.namespace() + ":";
    return new Node() {
      @Override
      public Row get(String key) throws IOException, SQLException {
        String cached = redis.get(prefix + key);
        if (cached != null) {
          return JSON.readValue(cached, Row.class);
        }
        Row row = setup.loader().load(key);
        redis.set(prefix + key, JSON.writeValueAsString(row), SetArgs.Builder.px(setup.ttl()));
        return row;
      }

      @Override
      public void invalidate(String key) {
        redis.del(prefix + key);
      }

      @Override
      public void close() {
        client.close();
      }
    };
  }
}
