package io.seawall.internal.redis;

import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import io.seawall.internal.concurrent.Futures;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Connections that are used only for topology queries. One that fails is closed, unless it only
 * refused a command.
 */
final class TopologyConnections {
  private final Function<Address, CompletableFuture<StatefulRedisConnection<byte[], byte[]>>>
      connect;
  private final long timeoutMillis;
  private final Map<Address, CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> open =
      new ConcurrentHashMap<>();

  TopologyConnections(
      Function<Address, CompletableFuture<StatefulRedisConnection<byte[], byte[]>>> connect,
      long timeoutMillis) {
    this.connect = connect;
    this.timeoutMillis = timeoutMillis;
  }

  CompletableFuture<Reply> query(Address address, CommandType command, String... arguments) {
    CommandArgs<byte[], byte[]> words = new CommandArgs<>(ByteArrayCodec.INSTANCE);
    List.of(arguments).forEach(words::add);
    var connection = open.computeIfAbsent(address, connect);
    return connection
        .thenCompose(
            server ->
                server
                    .async()
                    .dispatch(command, new FlatOutput(), words)
                    .toCompletableFuture()
                    .orTimeout(timeoutMillis, TimeUnit.MILLISECONDS))
        .thenApply(Reply::new)
        .whenComplete(
            (reply, failure) -> {
              boolean broken =
                  failure != null
                      && (connection.isCompletedExceptionally()
                          || !RedisFailure.of(failure).isRefusal());
              if (broken && open.remove(address, connection)) {
                connection.thenAccept(ConnectionFactory::close);
              }
            });
  }

  /**
   * Sends a query to several servers, and gives the answers in their order. Once one has answered,
   * the others have one more timeout. Fails if none answers.
   */
  <T> CompletableFuture<List<T>> queryAll(
      Collection<Address> addresses, Function<Address, CompletableFuture<T>> query) {
    List<CompletableFuture<T>> pending = addresses.stream().map(query).toList();
    CompletableFuture<Void> done = Futures.all(pending);
    for (CompletableFuture<T> answer : pending) {
      answer.thenRun(() -> done.completeOnTimeout(null, timeoutMillis, TimeUnit.MILLISECONDS));
    }
    return Futures.succeeds(done).thenApply(ignored -> answers(pending));
  }

  /**
   * Of several failures, an authentication error is reported: a dead server must not hide a wrong
   * password.
   */
  private static <T> List<T> answers(List<CompletableFuture<T>> pending) {
    List<T> answers = new ArrayList<>();
    RedisFailure failure = RedisFailure.notConnected();
    for (CompletableFuture<T> answer : pending) {
      try {
        if (answer.isDone()) {
          answers.add(answer.join());
        }
      } catch (CompletionException e) {
        failure = failure.refusesCredentials() ? failure : RedisFailure.of(e);
      }
    }
    if (answers.isEmpty()) {
      throw failure;
    }
    return answers;
  }

  /** Closes the connections to all other servers. */
  void keepOnly(Collection<Address> addresses) {
    open.forEach(
        (address, connection) -> {
          if (!addresses.contains(address) && open.remove(address, connection)) {
            connection.thenAccept(ConnectionFactory::close);
          }
        });
  }
}
