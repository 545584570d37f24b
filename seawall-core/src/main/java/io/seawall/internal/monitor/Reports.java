package io.seawall.internal.monitor;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.redis.MultiGetResult;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Script;
import io.seawall.internal.time.NodeClock;
import io.seawall.monitor.LostNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The nodes' reports in Redis: a key for each, and an expiring set that lists them. Its calls
 * block.
 */
public final class Reports {
  private static final Script STORE = new Script(Reports.class, "report.lua");
  private static final long TTL_MILLIS = 30_000;
  private static final long TRACE_MILLIS = 15 * 60_000;

  /** A node whose withdrawal does not arrive is listed as lost, so a busy one gets some time. */
  private static final long SHUTDOWN_MILLIS = 500;

  /**
   * What Redis holds of the other nodes.
   *
   * @param heard each that has lately reported and was not closed, as it would be listed if lost
   */
  record Others(List<Report> reports, List<LostNode> heard) {}

  private final Redis redis;
  private final MonitorKeys keys;
  private final ExpiringSet reporters;
  private final NodeClock clock;
  private final String node;

  /**
   * A second member of the set, with the node's id and name, that outlasts the report. A released
   * node takes it for an id, and finds no report.
   */
  private final String trace;

  public Reports(Redis redis, MonitorKeys keys, NodeClock clock, String node, String name) {
    this.redis = redis;
    this.keys = keys;
    this.clock = clock;
    this.node = node;
    trace = node + " " + name;
    reporters = new ExpiringSet(redis, keys.reporters(), clock);
  }

  /** Tells whether Redis has it. */
  public boolean publish(Supplier<Report> report) {
    byte[] key = keys.report(node);
    return redis.trusts(key)
        && Futures.resultOrNull(redis.run(STORE, key, report.get().toBytes(), TTL_MILLIS)) != null
        && reporters.update(
                Map.of(node, clock.now() + TTL_MILLIS, trace, clock.now() + TRACE_MILLIS))
            != null;
  }

  /** Takes this node off the list, if Redis answers promptly. */
  public void withdraw() {
    Futures.await(
        reporters.send(Map.of(node, Lifetime.NEVER, trace, Lifetime.NEVER), false),
        SHUTDOWN_MILLIS);
  }

  /** None while Redis is down. */
  Others ofOthers() {
    ExpiringSet.View listed = reporters.update(Map.of());
    Map<String, Long> members = new HashMap<>(listed == null ? Map.of() : listed.members());
    members.keySet().removeAll(Set.of(node, trace));
    List<CacheKey> wanted = new ArrayList<>();
    List<LostNode> heard = new ArrayList<>();
    members.forEach(
        (member, expiresAt) -> {
          String[] idAndName = member.split(" ", 2);
          if (idAndName.length == 1) {
            wanted.add(new CacheKey(keys.report(member)));
          } else {
            Duration silence = Duration.ofMillis(clock.now() - (expiresAt - TRACE_MILLIS));
            heard.add(new LostNode(idAndName[0], idAndName[1], silence));
          }
        });
    return new Others(read(wanted), heard);
  }

  private List<Report> read(List<CacheKey> wanted) {
    MultiGetResult values = wanted.isEmpty() ? null : Futures.resultOrNull(redis.get(wanted));
    List<Report> reports = new ArrayList<>();
    for (int i = 0; values != null && i < wanted.size(); i++) {
      byte[] bytes = values.get(i);
      Report report = bytes == null ? null : Report.from(bytes);
      if (report != null) {
        reports.add(report);
      }
    }
    return reports;
  }
}
