package io.seawall.internal.redis;

import io.lettuce.core.pubsub.RedisPubSubAdapter;
import io.lettuce.core.pubsub.StatefulRedisPubSubConnection;
import io.seawall.internal.concurrent.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Subscribes to one channel, and tracks whether the subscription is live. A dead subscription looks
 * like an idle one, so it is renewed every second and replaced when that is not confirmed.
 */
public final class Subscription {
  private static final Logger LOG = LoggerFactory.getLogger(Subscription.class);
  private static final long CHECK_MILLIS = 1_000;

  /** A proxy that has never taken the subscription is asked less and less often. */
  private static final long LONGEST_PAUSE_MILLIS = 60_000;

  private final ConnectionFactory connectionFactory;
  private final ConnectionManager connectionManager;
  private final byte[] channel;
  private final Runnable onMessage;
  private volatile @Nullable StatefulRedisPubSubConnection<byte[], byte[]> open;
  private volatile boolean confirmed;
  private CompletableFuture<?> check = CompletableFuture.completedFuture(null);
  private long checkedAt = -CHECK_MILLIS;
  private @Nullable Server subscribedServer;
  private volatile boolean everConfirmed;
  private volatile long pauseMillis = CHECK_MILLIS;

  Subscription(
      ConnectionFactory connectionFactory,
      ConnectionManager connectionManager,
      byte[] channel,
      Runnable onMessage) {
    this.connectionFactory = connectionFactory;
    this.connectionManager = connectionManager;
    this.channel = channel;
    this.onMessage = onMessage;
  }

  public boolean isLive() {
    var connection = open;
    return confirmed && connection != null && connection.isOpen();
  }

  /** Subscribes on the server that holds the key of the channel's name. Link thread only. */
  void maintain(long uptime) {
    Server server = connectionManager.routes().ownerOf(channel);
    if (server == null || !server.isProbed() || !check.isDone()) {
      return;
    }
    if (!server.capabilities().allows(OptionalCommand.PUBLISH)) {
      drop(open);
      return;
    }
    if (!server.equals(subscribedServer)) {
      subscribedServer = server;
      drop(open);
    } else if (uptime - checkedAt < pauseMillis) {
      return;
    }
    checkedAt = uptime;
    var connection = open;
    check =
        connection != null
            ? confirm(connection)
            : connectionFactory.subscriber(server.address).thenCompose(this::listen);
    Futures.watched(check);
  }

  private CompletionStage<Void> listen(StatefulRedisPubSubConnection<byte[], byte[]> connection) {
    connection.addListener(
        new RedisPubSubAdapter<>() {
          @Override
          public void message(byte[] from, byte[] message) {
            onMessage.run();
          }
        });
    return confirm(connection);
  }

  private CompletableFuture<Void> confirm(
      StatefulRedisPubSubConnection<byte[], byte[]> connection) {
    return CompletableFuture.completedFuture(connection)
        .thenCompose(subscriber -> subscriber.async().subscribe(channel))
        .orTimeout(CHECK_MILLIS, TimeUnit.MILLISECONDS)
        .whenComplete(
            (result, failure) -> {
              pace(failure);
              // After a refusal, a new connection would not help.
              if (failure == null || RedisFailure.of(failure).isRefusal()) {
                open = connection;
                confirmed = failure == null;
              } else {
                drop(connection);
              }
            });
  }

  private void pace(@Nullable Throwable failure) {
    everConfirmed |= failure == null;
    if (failure != null && !everConfirmed && pauseMillis == CHECK_MILLIS) {
      LOG.info(
          "SUBSCRIBE failed, so this node polls for changes more often: {}",
          RedisFailure.of(failure).describe());
    }
    pauseMillis = everConfirmed ? CHECK_MILLIS : Math.min(2 * pauseMillis, LONGEST_PAUSE_MILLIS);
  }

  private void drop(@Nullable StatefulRedisPubSubConnection<byte[], byte[]> connection) {
    open = null;
    if (connection != null) {
      ConnectionFactory.close(connection);
    }
  }
}
