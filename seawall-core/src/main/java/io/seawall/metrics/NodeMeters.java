package io.seawall.metrics;

import io.seawall.Callers;
import io.seawall.LimitReason;
import io.seawall.NodeStatus;
import io.seawall.NodeStatus.RedisState;
import io.seawall.Seawall;
import io.seawall.SourceStatus;
import io.seawall.monitor.AlertKind;
import java.util.function.Supplier;

/** The meters of what all caches of a node share. */
record NodeMeters(Seawall seawall, RecentReport recent, Meters meters) {
  void register() {
    meters.time("seawall.uptime", () -> recent.node().uptime());
    meters.gauge("seawall.waiting.callers", () -> status().waitingCallers());
    for (AlertKind kind : AlertKind.values()) {
      meters.with("kind", kind).gauge("seawall.alerts", () -> firing(kind));
    }
    status().sources().forEach(source -> registerSource(source.name()));
    if (status().redis() != RedisState.NOT_CONFIGURED) {
      registerRedis();
    }
    if (seawall.monitor().node().callers() != null) {
      registerCallers(seawall.callers());
    }
  }

  private void registerSource(String name) {
    Meters its = meters.with("source", name);
    Supplier<SourceStatus> source =
        () ->
            status().sources().stream()
                .filter(it -> it.name().equals(name))
                .findAny()
                .orElseThrow();
    its.flag("seawall.source.breaker.open", () -> source.get().failing());
    its.gauge("seawall.source.limit", () -> source.get().limit());
    for (LimitReason reason : LimitReason.values()) {
      its.with("reason", reason)
          .flag("seawall.source.limit.reason", () -> source.get().limitReason() == reason);
    }
    its.with("state", "running").gauge("seawall.source.loads", () -> source.get().running());
    its.with("state", "waiting").gauge("seawall.source.loads", () -> source.get().waiting());
    its.with("state", "abandoned").gauge("seawall.source.loads", () -> source.get().abandoned());
  }

  private void registerRedis() {
    RedisState[] states = {RedisState.UP, RedisState.PARTLY_DOWN, RedisState.DOWN};
    meters.states("seawall.redis.state", states, () -> status().redis());
    meters.counter("seawall.redis.failovers", () -> status().failovers());
    meters.time("seawall.redis.latency", () -> status().redisLatency());
    meters.bytes("seawall.redis.memory.used", () -> status().redisMemoryUsed());
    meters.bytes("seawall.redis.memory.limit", () -> status().redisMemoryLimit());
    meters.time("seawall.log.lag", () -> status().logLag());
    meters.flag("seawall.log.subscribed", () -> status().subscribed());
    meters.gauge("seawall.unsent.writes", () -> status().unsentWrites());
    meters.gauge("seawall.nodes", () -> status().nodes());
  }

  private void registerCallers(Callers callers) {
    String requests = "seawall.caller.requests";
    meters.with("result", "admitted").counter(requests, () -> callers.stats().admitted());
    meters.with("result", "rate_limited").counter(requests, () -> callers.stats().rateLimited());
    meters.with("result", "banned").counter(requests, () -> callers.stats().banned());
    meters.counter("seawall.automatic.bans", () -> callers.stats().automaticBans());
    meters.gauge("seawall.bans", () -> callers.stats().bansInForce());
  }

  private long firing(AlertKind kind) {
    return recent.node().alerts().stream().filter(it -> it.firing() && it.kind() == kind).count();
  }

  private NodeStatus status() {
    return seawall.status();
  }
}
