package io.seawall.internal.monitor;

import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.entry.CacheKey;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.redis.MultiGetResult;
import io.seawall.internal.redis.Redis;
import io.seawall.internal.redis.Script;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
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
  private static final long SHUTDOWN_MILLIS = 100;

  private final Redis redis;
  private final MonitorKeys keys;
  private final ExpiringSet reporters;
  private final NodeClock clock;
  private final String node;

  public Reports(Redis redis, MonitorKeys keys, NodeClock clock, String node) {
    this.redis = redis;
    this.keys = keys;
    this.clock = clock;
    this.node = node;
    reporters = new ExpiringSet(redis, keys.reporters(), clock);
  }

  /** Tells whether Redis has it. */
  public boolean publish(Supplier<Report> report) {
    byte[] key = keys.report(node);
    return redis.trusts(key)
        && Futures.resultOrNull(redis.run(STORE, key, report.get().toBytes(), TTL_MILLIS)) != null
        && reporters.update(Map.of(node, clock.now() + TTL_MILLIS)) != null;
  }

  /** Takes this node off the list, if Redis answers promptly. */
  public void withdraw() {
    Futures.await(reporters.send(Map.of(node, Lifetime.NEVER), false), SHUTDOWN_MILLIS);
  }

  /** None while Redis is down. */
  public List<Report> ofOthers() {
    ExpiringSet.View listed = reporters.update(Map.of());
    List<CacheKey> wanted =
        (listed == null ? Set.<String>of() : listed.members().keySet())
            .stream()
                .filter(other -> !other.equals(node))
                .map(other -> new CacheKey(keys.report(other)))
                .toList();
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
