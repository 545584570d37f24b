package io.seawall.internal.store.redis;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.concurrent.PeriodicTask;
import io.seawall.internal.key.KeySpace;
import io.seawall.internal.redis.Capabilities;
import io.seawall.internal.redis.OptionalCommand;
import io.seawall.internal.redis.RedisFailure;
import io.seawall.internal.redis.Server;
import io.seawall.internal.store.redis.FailoverDetector.Finding;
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
 * repeated the writes that it may have lost, and has caught up with the log. Link thread only.
 */
public final class ServerHealthCheck {
  private static final long INTERVAL_MILLIS = 500;
  private static final long RETRY_MILLIS = 100;

  /** For endpoints that lack something. They may gain it, or begin to read from replicas. */
  private static final long PROBE_MILLIS = 10_000;

  private static final class History {
    final PeriodicTask check = new PeriodicTask();
    long passedAt = Long.MIN_VALUE;
    long probedAt;
  }

  private final RedisLink link;
  private final KeySpace keySpace;
  private final Runnable onFailover;
  private final Consumer<RedisFailure> onError;
  private final Map<Server, History> histories = new HashMap<>();
  private final Map<ByteBuffer, FailoverDetector> detectors = new HashMap<>();
  private final LongAdder replaced = new LongAdder();
  private String lastReplaced = "";
  private long failoverAt;

  public ServerHealthCheck(
      RedisLink link, KeySpace keySpace, Runnable onFailover, Consumer<RedisFailure> onError) {
    this.link = link;
    this.keySpace = keySpace;
    this.onFailover = onFailover;
    this.onError = onError;
  }

  public void maintain(long uptime) {
    Collection<Server> servers = link.redis().servers();
    histories.keySet().retainAll(servers);
    for (Server server : servers) {
      History history = histories.computeIfAbsent(server, connected -> new History());
      long interval = server.isTrusted() ? INTERVAL_MILLIS : RETRY_MILLIS;
      history.check.runEvery(interval, uptime, () -> probeAndInspect(server, history));
    }
  }

  /** How often a marker was found on another process than before. Any thread may ask. */
  public long failovers() {
    return replaced.sum();
  }

  /** When every primary was last seen to hold what it had acknowledged, or a time long past. */
  public long allPassedAt() {
    return histories.size() < link.redis().primaries()
        ? Long.MIN_VALUE
        : histories.values().stream()
            .mapToLong(history -> history.passedAt)
            .min()
            .orElse(Long.MIN_VALUE);
  }

  private CompletableFuture<Void> probeAndInspect(Server server, History history) {
    return probe(server, history)
        .handleAsync(
            (result, failure) -> {
              if (failure != null) {
                report(failure);
              }
              return server.isProbed() ? inspect(server, history) : Futures.done();
            },
            link.timer())
        .thenCompose(inspection -> inspection);
  }

  private CompletableFuture<Void> probe(Server server, History history) {
    long uptime = link.clock().uptime();
    Capabilities known = server.capabilities();
    if (!server.isProbed()
        || (!known.equals(Capabilities.ALL) && uptime - history.probedAt >= PROBE_MILLIS)) {
      history.probedAt = uptime;
      return link.redis().probe(server, this::probeKey);
    }
    return known.allows(OptionalCommand.TIME)
        ? Futures.done()
        : link.redis().readClock(server, this::probeKey);
  }

  private CompletableFuture<Void> inspect(Server server, History history) {
    long now = link.clock().now();
    List<FailoverDetector> current =
        link.redis().keyOnEachShard(server, this::markerKey).stream()
            .map(this::detectorOf)
            .toList();
    removeOtherMarkers(server, current);
    List<CompletableFuture<Finding>> checks =
        current.stream().map(detector -> detector.check(server, this::report)).toList();
    return Futures.all(checks)
        .handleAsync(
            (result, failure) -> {
              // Behind a proxy one dead shard must not keep the node from using the others.
              List<Finding> findings =
                  checks.stream()
                      .filter(check -> !check.isCompletedExceptionally())
                      .map(CompletableFuture::join)
                      .toList();
              if (findings.contains(Finding.FAILED_OVER)) {
                onFailover.run();
                failoverAt = link.clock().uptime();
              }
              boolean healthy = !findings.isEmpty() && !findings.contains(Finding.OUTDATED);
              if (failure != null) {
                report(failure);
              } else if (healthy) {
                history.passedAt = now;
              }
              return healthy;
            },
            link.timer())
        .thenCompose(healthy -> healthy && !server.isTrusted() ? admit(server) : Futures.done());
  }

  /**
   * On Cluster the log's shard may be the one that is down. The last known generations then do,
   * unless a server has failed over since: it may hold old data that another node has cleared.
   */
  private CompletableFuture<Void> admit(Server server) {
    server.markInspected();
    return link.log()
        .catchUp()
        .handleAsync(
            (result, failure) -> {
              if (failure == null || link.log().lag() < link.clock().uptime() - failoverAt) {
                server.trust();
              } else {
                report(failure);
              }
              return null;
            },
            link.timer());
  }

  /** Resharding can bring a second marker to a server, which needs only one. */
  private void removeOtherMarkers(Server server, List<FailoverDetector> current) {
    detectors.forEach(
        (name, detector) -> {
          if (!current.contains(detector) && link.redis().holds(server, detector.key())) {
            detector.remove(server).thenRunAsync(() -> detectors.remove(name), link.timer());
          }
        });
  }

  private void report(Throwable failure) {
    RedisFailure error = RedisFailure.of(failure);
    if (!error.isNotConnected()) {
      onError.accept(error);
    }
  }

  /** Behind a proxy, many markers report the same process. */
  private void countFailover(String process) {
    if (!process.equals(lastReplaced)) {
      lastReplaced = process;
      replaced.increment();
    }
  }

  private FailoverDetector detectorOf(byte[] key) {
    return detectors.computeIfAbsent(
        ByteBuffer.wrap(key),
        name -> new FailoverDetector(key, link.log(), link.timer(), this::countFailover));
  }

  private byte[] probeKey(int number) {
    return keySpace.own("probe:", number);
  }

  private byte[] markerKey(int number) {
    return keySpace.own("mark:", number);
  }
}
