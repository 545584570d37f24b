package io.seawall.cli.drill;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.KeyScanCursor;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.ScanArgs;
import io.lettuce.core.ScanCursor;
import io.lettuce.core.SetArgs;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.codec.ByteArrayCodec;
import io.seawall.internal.redis.RedisUris;
import java.time.Duration;
import java.util.function.Consumer;

/** A server of the user's. The drill removes its own keys from it and touches nothing else. */
final class BorrowedRedis implements Redis {
  private final String uri;

  BorrowedRedis(String uri) {
    this.uri = uri;
    try {
      connected(BorrowedRedis::checkFit);
    } catch (RedisException e) {
      throw new DrillException("cannot use Redis", e);
    }
  }

  @Override
  public Session open(String namespace) {
    String what = "remove the Redis keys with " + namespace + " in their names";
    return new Session(
        uri, () -> CleanUp.run(what, () -> connected(redis -> remove(redis, namespace))));
  }

  private static void checkFit(RedisCommands<byte[], byte[]> redis) {
    if (redis.info("cluster").contains("cluster_enabled:1")) {
      throw new DrillException("the drill needs a standalone or Sentinel Redis, not a Cluster");
    }
    if (redis.info("replication").contains("role:slave")) {
      throw new DrillException("that Redis is a replica; give the address of its primary");
    }
    // Nothing is written to a server on which the drill could not find its keys again.
    redis.scan(ScanArgs.Builder.limit(1));
    // Caches hide a Redis that refuses writes. With XX and no such key, this one stores nothing.
    redis.set(Drill.newName().getBytes(UTF_8), new byte[0], SetArgs.Builder.xx());
  }

  private static void remove(RedisCommands<byte[], byte[]> redis, String namespace) {
    ScanArgs own = ScanArgs.Builder.matches("*" + namespace + "*").limit(1000);
    ScanCursor cursor = ScanCursor.INITIAL;
    while (!cursor.isFinished()) {
      KeyScanCursor<byte[]> page = redis.scan(cursor, own);
      if (!page.getKeys().isEmpty()) {
        redis.del(page.getKeys().toArray(byte[][]::new));
      }
      cursor = page;
    }
  }

  private void connected(Consumer<RedisCommands<byte[], byte[]>> action) {
    try (RedisClient client = RedisClient.create(parse(uri))) {
      action.accept(client.connect(ByteArrayCodec.INSTANCE).sync());
    }
  }

  private static RedisURI parse(String uri) {
    try {
      RedisURI parsed = RedisUris.parse(uri);
      parsed.setTimeout(Duration.ofSeconds(5));
      return parsed;
    } catch (IllegalArgumentException | IllegalStateException e) {
      // The parser's own message quotes the URI, password and all.
      throw new DrillException(
          "the Redis URI is malformed; write it as redis://[[USER]:PASSWORD@]HOST[:PORT][/DB],"
              + " with special characters in the password percent-encoded");
    }
  }
}
