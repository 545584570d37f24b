package io.seawall.internal.engine;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.key.KeySpace;
import io.seawall.internal.redis.RedisFailure;
import io.seawall.internal.redis.Server;
import io.seawall.internal.store.redis.FailoverDetector;
import io.seawall.internal.store.redis.FailoverDetector.Finding;
import io.seawall.internal.store.redis.RedisStore;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/**
 * Decides when a server may be trusted, and keeps checking. A server is trusted once this node has
 * made up for what it may have lost, and has caught up with the log. Link thread only.
 */
final class ServerHealthCheck {
  private static final long ROUTINE_MILLIS = 500;
  private static final long RETRY_MILLIS = 100;

  private static final class History {
    final PeriodicTask inspection = new PeriodicTask();
    long passedAt = Long.MIN_VALUE;
  }

  private final RedisStore.Link link;
  private final KeySpace keySpace;
  private final Runnable onTakeover;
  private final Consumer<RedisFailure> onTrouble;
  private final Map<Server, History> histories = new HashMap<>();
  private final Map<ByteBuffer, FailoverDetector> witnesses = new HashMap<>();
  private final LongAdder replaced = new LongAdder();
  private String lastReplaced = "";
  private long takenOverAt;

  ServerHealthCheck(
      RedisStore.Link link,
      KeySpace keySpace,
      Runnable onTakeover,
      Consumer<RedisFailure> onTrouble) {
    this.link = link;
    this.keySpace = keySpace;
    this.onTakeover = onTakeover;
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

  /** How often a mark was found on another process than before. Any thread may ask. */
  long failovers() {
    return replaced.sum();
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
    List<FailoverDetector> onDuty =
        link.redis().keyOnEachShard(server, this::markName).stream().map(this::witnessOf).toList();
    dismissOthers(server, onDuty);
    List<CompletableFuture<Finding>> checks =
        onDuty.stream().map(witness -> witness.check(server, this::report)).toList();
    return Futures.all(checks)
        .handleAsync(
            (result, failure) -> {
              // Behind a proxy one dead shard must not keep the node from using the others.
              List<Finding> findings =
                  checks.stream()
                      .filter(check -> !check.isCompletedExceptionally())
                      .map(CompletableFuture::join)
                      .toList();
              if (findings.contains(Finding.TAKEN_OVER)) {
                onTakeover.run();
                takenOverAt = link.clock().uptime();
              }
              boolean sound = !findings.isEmpty() && !findings.contains(Finding.OUTDATED);
              if (failure != null) {
                report(failure);
              } else if (sound) {
                history.passedAt = now;
              }
              return sound;
            },
            link.timer())
        .thenCompose(sound -> sound && !server.isTrusted() ? admit(server) : Futures.done());
  }

  /**
   * On Cluster the log's shard may be the one that is down. The last known generations then do,
   * unless a server has been taken over since: it may hold old data that another node has cleared.
   */
  private CompletableFuture<Void> admit(Server server) {
    server.markInspected();
    return link.log()
        .catchUp()
        .handleAsync(
            (result, failure) -> {
              if (failure == null || link.log().lag() < link.clock().uptime() - takenOverAt) {
                server.trust();
              } else {
                report(failure);
              }
              return null;
            },
            link.timer());
  }

  /** Resharding can bring a second mark to a server, which needs only one. */
  private void dismissOthers(Server server, List<FailoverDetector> onDuty) {
    witnesses.forEach(
        (name, witness) -> {
          if (!onDuty.contains(witness) && link.redis().holds(server, witness.key())) {
            witness.dismiss(server).thenRunAsync(() -> witnesses.remove(name), link.timer());
          }
        });
  }

  private void report(Throwable failure) {
    RedisFailure trouble = RedisFailure.of(failure);
    if (!trouble.isNotConnected()) {
      onTrouble.accept(trouble);
    }
  }

  /** Behind a proxy, many marks tell of the same process. */
  private void countFailover(String process) {
    if (!process.equals(lastReplaced)) {
      lastReplaced = process;
      replaced.increment();
    }
  }

  private FailoverDetector witnessOf(byte[] key) {
    return witnesses.computeIfAbsent(
        ByteBuffer.wrap(key),
        name -> new FailoverDetector(key, link.log(), link.timer(), this::countFailover));
  }

  private byte[] markName(int number) {
    return keySpace.own("mark:", number);
  }
}
