package io.seawall.internal.engine;

import io.seawall.internal.engine.ReadContext.Purpose;
import io.seawall.internal.monitor.Report;
import io.seawall.monitor.FleetReport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Copies the keys that are hot on the other nodes from Redis into the local tier. It calls no
 * loader: a hot key is in Redis already, and only so can it serve keys that depend on a tenant.
 */
record HotKeyWarmUp<K, V>(CacheComponents<K, V> cache, Reads<K, V> reads, BatchLoader<K, V> loader)
    implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(HotKeyWarmUp.class);

  @Override
  public void run() {
    String name = cache.settings.name();
    DefaultMonitor tower = cache.node.tower;
    List<Report> reports = tower.otherReports();
    Map<String, byte[]> forms = new HashMap<>();
    reports.forEach(report -> forms.putAll(report.keys().getOrDefault(name, Map.of())));
    List<KeyRead<K, V>> requests =
        new FleetReport(tower.settings.namespace(), tower.nodesIn(reports))
            .hotKeys(name).stream()
                .map(hot -> cache.keys.names().restore(hot.key(), forms.get(hot.key())))
                .filter(Objects::nonNull)
                .limit(cache.settings.localSize())
                .map(cache::requestByIdentity)
                .toList();
    reads.blocking(requests, loader, Purpose.PEEK);
    long copied = requests.stream().filter(request -> !request.isPending()).count();
    LOG.info("Cache '{}' has copied {} of the fleet's hot keys", name, copied);
  }
}
