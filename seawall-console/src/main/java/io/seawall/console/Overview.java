package io.seawall.console;

import io.seawall.Ban;
import io.seawall.Seawall;
import io.seawall.monitor.Alert;
import io.seawall.monitor.AlertKind;
import io.seawall.monitor.CacheReport;
import io.seawall.monitor.FleetReport;
import io.seawall.monitor.HotKey;
import io.seawall.monitor.LargeValue;
import io.seawall.monitor.LostNode;
import io.seawall.monitor.NodeReport;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that the page shows, which it fetches every second. The first node is the one asked. */
record Overview(
    String namespace,
    boolean actions,
    List<NodeReport> nodes,
    List<Keys> caches,
    List<Warning> alerts,
    List<Ban> bans,
    List<LostNode> lost,
    List<Action> recentActions) {
  private static final int MAX_KEYS = 10;
  private static final int MAX_BANS_OF_A_KIND = 100;
  private static final int MAX_ACTIONS = 20;

  record Action(String node, String text, Duration age) {}

  /** The hot keys are those of the last minute. The two lists after them are of the last 5 s. */
  record Keys(
      String name,
      List<HotKey> hotKeys,
      List<HotKey> hotKeysNow,
      List<HotKey> mostMissed,
      List<LargeValue> largeValues) {
    static Keys of(FleetReport fleet, String cache) {
      return new Keys(
          cache,
          top(fleet.hotKeys(cache)),
          top(fleet.mergeKeys(cache, Keys::hotNow)),
          top(fleet.mergeKeys(cache, Keys::mostMissedIn)),
          top(fleet.largeValues(cache)));
    }

    /** A node of an older release knows only the last minute's. */
    private static List<HotKey> hotNow(CacheReport report) {
      return report.activity() == null ? report.hotKeys() : report.activity().hotKeys();
    }

    private static List<HotKey> mostMissedIn(CacheReport report) {
      return Stream.ofNullable(report.activity())
          .flatMap(activity -> Stream.ofNullable(activity.mostMissed()))
          .toList();
    }

    private static <T> List<T> top(List<T> ranking) {
      return ranking.stream().limit(MAX_KEYS).toList();
    }
  }

  record Warning(
      AlertKind kind,
      String title,
      String subject,
      boolean firing,
      Duration age,
      @Nullable Duration quietFor,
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
          alert.quietFor(),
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
        limitsCallers ? newest(seawall.callers().bans()) : List.of(),
        fleet.lost(),
        actionsOf(fleet));
  }

  private static List<Action> actionsOf(FleetReport fleet) {
    return fleet.nodes().stream()
        .flatMap(
            node ->
                Stream.ofNullable(node.notes())
                    .flatMap(List::stream)
                    .map(note -> new Action(node.name(), note.text(), note.age().plus(node.age()))))
        .sorted(Comparator.comparing(Action::age))
        .limit(MAX_ACTIONS)
        .toList();
  }

  /** Automatic bans first: they name the callers behind a storm. */
  private static List<Ban> newest(List<Ban> bans) {
    return Stream.concat(
            bans.stream().filter(Ban::automatic).limit(MAX_BANS_OF_A_KIND),
            bans.stream().filter(ban -> !ban.automatic()).limit(MAX_BANS_OF_A_KIND))
        .toList();
  }
}
