package io.seawall.monitor;

import static java.time.temporal.ChronoUnit.FOREVER;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The latest report of each node.
 *
 * @param namespace the fleet's namespace
 * @param nodes the node that was asked, then the others by name. One that has fallen silent stays
 *     for half a minute, with a growing {@link NodeReport#age}.
 * @param lost those that have fallen silent in the last quarter of an hour. Their keys and alerts
 *     are left out of the merged lists.
 */
public record FleetReport(String namespace, List<NodeReport> nodes, List<LostNode> lost) {
  /** A fleet that has lost no node. */
  public FleetReport(String namespace, List<NodeReport> nodes) {
    this(namespace, nodes, List.of());
  }

  /** A cache's hot keys, with the reads of all nodes added up, the hottest first. */
  public List<HotKey> hotKeys(String cache) {
    return mergeKeys(cache, CacheReport::hotKeys);
  }

  /** The same for any list of keys in a cache's reports, such as {@link CacheActivity#hotKeys}. */
  public List<HotKey> mergeKeys(String cache, Function<CacheReport, List<HotKey>> keys) {
    Map<String, Double> reads =
        reportsOf(cache)
            .flatMap(report -> keys.apply(report).stream())
            .collect(toMap(HotKey::key, HotKey::readsPerSecond, Double::sum));
    return reads.entrySet().stream()
        .map(key -> new HotKey(key.getKey(), key.getValue()))
        .sorted(comparing(HotKey::readsPerSecond).reversed().thenComparing(HotKey::key))
        .toList();
  }

  /** The largest values that any node has seen in a cache, the largest first. */
  public List<LargeValue> largeValues(String cache) {
    Map<String, Integer> sizes =
        reportsOf(cache)
            .flatMap(report -> report.largeValues().stream())
            .collect(toMap(LargeValue::key, LargeValue::bytes, Math::max));
    return sizes.entrySet().stream()
        .map(key -> new LargeValue(key.getKey(), key.getValue()))
        .sorted(comparing(LargeValue::bytes).reversed().thenComparing(LargeValue::key))
        .toList();
  }

  /** Each alert once: those that fire on some node, then those that are over, the newest first. */
  public List<Alert> alerts() {
    var order = comparing((Alert alert) -> !alert.firing()).thenComparing(Alert::age);
    return liveNodes()
        .flatMap(node -> node.alerts().stream())
        .collect(
            toMap(
                alert -> List.of(alert.kind(), alert.subject()),
                alert -> alert,
                BinaryOperator.minBy(comparing(FleetReport::quietFor).thenComparing(order))))
        .values()
        .stream()
        .sorted(order)
        .toList();
  }

  private static Duration quietFor(Alert alert) {
    return requireNonNullElse(
        alert.quietFor(), alert.firing() ? Duration.ZERO : FOREVER.getDuration());
  }

  private Stream<NodeReport> liveNodes() {
    return nodes.stream().filter(node -> lost.stream().noneMatch(it -> it.id().equals(node.id())));
  }

  private Stream<CacheReport> reportsOf(String cache) {
    return liveNodes()
        .flatMap(node -> node.caches().stream())
        .filter(report -> report.name().equals(cache));
  }
}
