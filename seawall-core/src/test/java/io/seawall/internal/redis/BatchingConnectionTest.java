package io.seawall.internal.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.lettuce.core.RedisClient;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.protocol.RedisCommand;
import io.netty.buffer.Unpooled;
import io.seawall.internal.entry.CacheKey;
import io.seawall.lab.RedisServer;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

/** When batches are sent. The test plays Lettuce's I/O thread, since this is decided before it. */
class BatchingConnectionTest {
  private final List<RedisCommand<byte[], byte[], ?>> dispatched = new CopyOnWriteArrayList<>();
  private final BatchingConnection connection =
      new BatchingConnection(recorder(), (op, failure) -> false);

  @Test
  void theIoThreadDoesNotOvertakeABatchThatItHasWrittenInPart() {
    enqueueFullBatch();
    enqueueFullBatch();
    CompletableFuture.runAsync(connection::flush).join();
    write(0);

    enqueueFullBatch();
    connection.flush();
    assertThat(dispatched).hasSize(2);

    write(1);
    connection.flush();
    assertThat(dispatched).hasSize(3);
  }

  @Test
  void nothingFollowsABatchThatIsHalfWayToTheTimeoutUntilItIsAnswered() {
    enqueueFullBatch();
    connection.flush();
    write(0);
    // The timeout is so short that any batch is half way there, and no silence is counted.
    long written = System.nanoTime();
    Awaitility.await().until(() -> System.nanoTime() - written > 1_000_000);
    connection.checkTimeout(0, 1);

    enqueueFullBatch();
    connection.flush();
    assertThat(dispatched).hasSize(1);

    try (RedisServer server = RedisServer.start();
        RedisClient client = RedisClient.create(server.uri())) {
      client.connect(ByteArrayCodec.INSTANCE).dispatch(dispatched.get(0));
      Awaitility.await().until(() -> dispatched.size() == 2);
    }
  }

  @Test
  void aRedirectedRunIsSentOnlyWhileNoLaterWriteHasOvertakenIt() {
    RedisOp.Eval superseded = redirectedRun(true);
    RedisOp.Eval latest = redirectedRun(false);
    connection.flush();

    assertThat(superseded.reply).isCompletedExceptionally();
    assertThat(latest.reply).isNotDone();
    assertThat(dispatched).hasSize(1);
  }

  private RedisOp.Eval redirectedRun(boolean isSuperseded) {
    RedisOp.Eval run =
        new RedisOp.Eval(
            new Script(getClass()), "key".getBytes(UTF_8), new Object[0], () -> isSuperseded);
    run.redirections = 1;
    connection.enqueue(run);
    return run;
  }

  /** Enough keys to leave without waiting for others. */
  private void enqueueFullBatch() {
    List<CacheKey> keys = Collections.nCopies(64, new CacheKey("key".getBytes(UTF_8)));
    connection.enqueue(new RedisOp.Get(keys, new MultiGetResult(keys.size()), 0));
  }

  private void write(int command) {
    dispatched.get(command).encode(Unpooled.buffer());
  }

  @SuppressWarnings("unchecked")
  private StatefulRedisConnection<byte[], byte[]> recorder() {
    return (StatefulRedisConnection<byte[], byte[]>)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {StatefulRedisConnection.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("isOpen")) {
                return true;
              }
              dispatched.addAll(
                  arguments[0] instanceof Collection<?> many
                      ? (Collection<RedisCommand<byte[], byte[], ?>>) many
                      : List.of((RedisCommand<byte[], byte[], ?>) arguments[0]));
              return arguments[0];
            });
  }
}
