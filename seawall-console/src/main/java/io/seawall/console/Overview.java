package io.seawall.console;

import io.seawall.Ban;
import io.seawall.Seawall;
import io.seawall.monitor.Alert;
import io.seawall.monitor.AlertKind;
import io.seawall.monitor.CacheReport;
import io.seawall.monitor.FleetReport;
import io.seawall.monitor.HotKey;
import io.seawall.monitor.LargeValue;
import io.seawall.monitor.NodeReport;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** All that the page shows, which it fetches every second. The first node is the one asked. */
record Overview(
    String namespace,
    boolean actions,
    List<NodeReport> nodes,
    List<Keys> caches,
    List<Warning> alerts,
    List<Ban> bans) {
  private static final int MAX_KEYS = 10;
  private static final int MAX_BANS_OF_A_KIND = 100;

  record Keys(String name, List<HotKey> hotKeys, List<LargeValue> largeValues) {
    static Keys of(FleetReport fleet, String cache) {
      return new Keys(
          cache,
          fleet.hotKeys(cache).stream().limit(MAX_KEYS).toList(),
          fleet.largeValues(cache).stream().limit(MAX_KEYS).toList());
    }
  }

  record Warning(
      AlertKind kind,
      String title,
      String subject,
      boolean firing,
      Duration age,
      String finding,
      String storm,
      String nextStep) {
    static Warning of(Alert alert) {
      AlertKind kind = alert.kind();
      return new Warning(
          kind,
          kind.title(),
          alert.subject(),
          alert.firing(),
          alert.age(),
          alert.finding(),
          kind.storm(),
          kind.nextStep());
    }
  }

  static Overview of(Seawall seawall, boolean actions) {
    FleetReport fleet = seawall.monitor().fleet();
    boolean limitsCallers = fleet.nodes().get(0).callers() != null;
    return new Overview(
        fleet.namespace(),
        actions,
        fleet.nodes(),
        fleet.nodes().stream()
            .flatMap(node -> node.caches().stream())
            .map(CacheReport::name)
            .distinct()
            .sorted()
            .map(cache -> Keys.of(fleet, cache))
            .toList(),
        fleet.alerts().stream().map(Warning::of).toList(),
        limitsCallers ? newest(seawall.callers().bans()) : List.of());
  }

  /** Automatic bans first: they name the callers behind a storm. */
  private static List<Ban> newest(List<Ban> bans) {
    return Stream.concat(
            bans.stream().filter(Ban::automatic).limit(MAX_BANS_OF_A_KIND),
            bans.stream().filter(ban -> !ban.automatic()).limit(MAX_BANS_OF_A_KIND))
        .toList();
  }
}
