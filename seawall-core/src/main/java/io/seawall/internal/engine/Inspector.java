package io.seawall.internal.engine;

import io.seawall.internal.codec.KeySpace;
import io.seawall.internal.model.Futures;
import io.seawall.internal.redis.RedisFailure;
import io.seawall.internal.redis.Server;
import io.seawall.internal.remote.RedisTier;
import io.seawall.internal.remote.Witness;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * Decides when a server may be trusted, and keeps checking. A server is trusted once this node has
 * made up for what it may have lost, and has caught up with the log. Link thread only.
 */
final class Inspector {
  private static final long ROUTINE_MILLIS = 500;
  private static final long RETRY_MILLIS = 100;

  /** Spreads the marks' names, because the hash that twemproxy uses by default does not. */
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  private static final class History {
    final Chore inspection = new Chore();
    long passedAt = Long.MIN_VALUE;
  }

  private final RedisTier.Link link;
  private final KeySpace keySpace;
  private final Debts debts;
  private final Consumer<RedisFailure> onTrouble;
  private final Map<Server, History> histories = new HashMap<>();
  private final Map<ByteBuffer, Witness> witnesses = new HashMap<>();

  Inspector(RedisTier.Link link, KeySpace keySpace, Debts debts, Consumer<RedisFailure> onTrouble) {
    this.link = link;
    this.keySpace = keySpace;
    this.debts = debts;
    this.onTrouble = onTrouble;
  }

  void maintain(long uptime) {
    Collection<Server> servers = link.redis().servers();
    histories.keySet().retainAll(servers);
    for (Server server : servers) {
      History history = histories.computeIfAbsent(server, connected -> new History());
      long interval = server.isTrusted() ? ROUTINE_MILLIS : RETRY_MILLIS;
      history.inspection.runEvery(interval, uptime, () -> inspect(server, history));
    }
  }

  /** When every primary was last seen to hold what it had acknowledged, or a time long past. */
  long allPassedAt() {
    return histories.size() < link.redis().primaries()
        ? Long.MIN_VALUE
        : histories.values().stream()
            .mapToLong(history -> history.passedAt)
            .min()
            .orElse(Long.MIN_VALUE);
  }

  private CompletableFuture<Void> inspect(Server server, History history) {
    long now = link.clock().now();
    AtomicBoolean takenOver = new AtomicBoolean();
    List<CompletableFuture<Boolean>> checks =
        link.redis().keyOnEachShard(server, this::markName).stream()
            .map(key -> witnessOf(key).check(server, () -> takenOver.set(true)))
            .toList();
    return Futures.all(checks)
        .handleAsync(
            (result, failure) -> {
              if (takenOver.get()) {
                debts.oweRecentWrites();
              }
              // Behind a proxy one dead shard must not keep the node from using the others.
              List<Boolean> answers =
                  checks.stream()
                      .filter(check -> !check.isCompletedExceptionally())
                      .map(CompletableFuture::join)
                      .toList();
              if (failure == null) {
                history.passedAt = now;
              } else {
                onTrouble.accept(RedisFailure.of(failure));
              }
              return !answers.isEmpty() && !answers.contains(false);
            },
            link.timer())
        .thenCompose(sound -> sound && !server.isTrusted() ? admit(server) : Futures.done());
  }

  /** On Cluster the log's shard may be the one that is down. The last known generations then do. */
  private CompletableFuture<Void> admit(Server server) {
    server.markInspected();
    return link.log()
        .catchUp()
        .handleAsync(
            (result, failure) -> {
              if (link.log().isKnown()) {
                server.trust();
              } else if (failure != null && RedisFailure.of(failure).refusesCredentials()) {
                onTrouble.accept(RedisFailure.of(failure));
              }
              return null;
            },
            link.timer());
  }

  private Witness witnessOf(byte[] key) {
    return witnesses.computeIfAbsent(
        ByteBuffer.wrap(key), name -> new Witness(key, link.log(), link.timer()));
  }

  private byte[] markName(int number) {
    return keySpace.own("mark:" + Long.toHexString(number * SPREAD));
  }
}
