package io.seawall.internal.monitor;

import io.seawall.LimitReason;
import io.seawall.NodeStatus;
import io.seawall.SourceStatus;
import io.seawall.monitor.Alert;
import io.seawall.monitor.AlertKind;
import io.seawall.monitor.CacheActivity;
import io.seawall.monitor.CacheReport;
import io.seawall.monitor.NodeReport;
import io.seawall.monitor.Note;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a node's report has gained since its format was released. It travels inside the {@link
 * Report} as bytes with a schema hash of their own, so a node that cannot read them still reads the
 * rest. Enum constants go by name, and one that the reader does not know is left out.
 *
 * @param limitReasons by source
 * @param activity by cache
 * @param alerts all of them, since the report itself holds only the released kinds
 */
public record ReportAdditions(
    Map<String, String> limitReasons,
    Map<String, CacheActivity> activity,
    List<StoredAlert> alerts,
    List<Note> notes) {

  /** An {@link Alert}, of any kind. */
  public record StoredAlert(
      String kind,
      String subject,
      boolean firing,
      String finding,
      Duration age,
      @Nullable Duration quietFor) {

    static StoredAlert of(Alert it) {
      return new StoredAlert(
          it.kind().name(), it.subject(), it.firing(), it.finding(), it.age(), it.quietFor());
    }

    Optional<Alert> toAlert() {
      return named(AlertKind.values(), kind)
          .map(known -> new Alert(known, subject, firing, finding, age, quietFor));
    }
  }

  static ReportAdditions of(NodeReport node) {
    Map<String, String> reasons = new HashMap<>();
    node.status().sources().forEach(it -> reasons.put(it.name(), String.valueOf(it.limitReason())));
    Map<String, CacheActivity> activity = new HashMap<>();
    node.caches().forEach(it -> activity.compute(it.name(), (name, none) -> it.activity()));
    return new ReportAdditions(
        reasons,
        activity,
        node.alerts().stream().map(StoredAlert::of).toList(),
        Objects.requireNonNullElse(node.notes(), List.of()));
  }

  /** The report as its node made it. */
  NodeReport addTo(NodeReport node) {
    return new NodeReport(
        node.id(),
        node.name(),
        node.uptime(),
        node.age(),
        addTo(node.status()),
        node.callers(),
        node.caches().stream().map(this::addTo).toList(),
        alerts.stream().flatMap(alert -> alert.toAlert().stream()).toList(),
        notes);
  }

  private NodeStatus addTo(NodeStatus it) {
    return new NodeStatus(
        it.redis(),
        it.lastRedisTrouble(),
        it.subscribed(),
        it.logLag(),
        it.unsentWrites(),
        it.nodes(),
        it.waitingCallers(),
        it.sources().stream().map(this::addTo).toList(),
        it.failovers(),
        it.redisMemoryUsed(),
        it.redisMemoryLimit(),
        it.redisLatency());
  }

  private SourceStatus addTo(SourceStatus it) {
    LimitReason reason = named(LimitReason.values(), limitReasons.get(it.name())).orElse(null);
    return new SourceStatus(
        it.name(), it.limit(), it.running(), it.waiting(), it.abandoned(), it.failing(), reason);
  }

  private CacheReport addTo(CacheReport it) {
    return new CacheReport(
        it.name(),
        it.source(),
        it.stats(),
        it.filter(),
        it.bypass(),
        it.hotKeys(),
        it.largeValues(),
        activity.get(it.name()));
  }

  private static <E extends Enum<E>> Optional<E> named(E[] constants, @Nullable String name) {
    return Arrays.stream(constants).filter(constant -> constant.name().equals(name)).findAny();
  }
}
