package io.seawall.soak;

import io.seawall.soak.Event.Read;
import io.seawall.soak.Event.Sample;
import io.seawall.soak.Event.Write;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes out the interleaving that led to a violation. */
final class Story {
  private static final long LEAD_IN = 5 * Time.SECOND;
  private static final int MOST_WRITES = 8;
  private static final int MOST_CHANGES = 8;

  private record Line(long time, String text) {}

  private final History history;
  private final long origin;

  Story(History history, long origin) {
    this.history = history;
    this.origin = origin;
  }

  String of(Write missed, Read read) {
    List<Line> lines = new ArrayList<>();
    NavigableMap<Long, Write> writes = history.writesOf(read.cache(), read.row());
    writes.tailMap(read.version(), true).values().stream()
        .filter(write -> write.start() <= read.end() && !write.equals(missed))
        .limit(MOST_WRITES)
        .forEach(write -> lines.add(line(write, describe(write))));
    String due = at(Promises.dueAt(missed, read.node()));
    lines.add(line(missed, describe(missed) + "  <-- due at " + due));
    String from = read.origin() == null ? "" : " from " + read.origin();
    String answer = version(read.cache(), read.row(), read.version());
    lines.add(line(read, read.call() + " returns " + answer + from + "  <-- too old"));
    Stream.of(missed.node(), read.node())
        .distinct()
        .forEach(node -> addChanges(lines, node, missed.start(), read.end()));
    return "%s cache, row %d\n%s"
        .formatted(read.cache(), read.row(), tell(lines, missed.start(), read.end()));
  }

  String of(Event event, String complaint) {
    List<Line> lines = new ArrayList<>(List.of(line(event, complaint)));
    addChanges(lines, event.node(), event.start() - LEAD_IN, event.end());
    return "node %d\n%s".formatted(event.node(), tell(lines, event.start(), event.end()));
  }

  /** The node's first status in the span, and those at which it lost or regained Redis. */
  private void addChanges(List<Line> lines, int node, long from, long to) {
    List<Sample> changes = new ArrayList<>();
    for (Sample sample : history.of(node).samples(from, to)) {
      if (changes.isEmpty() || changes.get(changes.size() - 1).up() != sample.up()) {
        changes.add(sample);
      }
    }
    for (Sample it : changes.subList(Math.max(0, changes.size() - MOST_CHANGES), changes.size())) {
      String status = "status: Redis %s, log lag %d ms, %d unsent";
      lines.add(
          line(
              it,
              status.formatted(it.up() ? "up" : "down", it.logLag() / Time.MILLI, it.unsent())));
    }
  }

  private String tell(List<Line> lines, long from, long to) {
    for (Disturbance fault : history.disturbances) {
      if (fault.start() <= to && fault.end() >= from - LEAD_IN) {
        String whom = fault.node() == Disturbance.ALL ? "" : " (node " + fault.node() + ")";
        lines.add(line(fault.start(), fault.end(), "fault   " + fault.name() + whom));
      }
    }
    return lines.stream()
        .sorted(Comparator.comparingLong(Line::time))
        .map(Line::text)
        .collect(Collectors.joining("\n"));
  }

  private Line line(Event event, String text) {
    return line(event.start(), event.end(), "node %-2d %s".formatted(event.node(), text));
  }

  private Line line(long start, long end, String text) {
    return new Line(start, "  %9s .. %9s  %s".formatted(at(start), at(end), text));
  }

  private String at(long time) {
    return time >= Time.NEVER ? "never" : Time.seconds(time - origin);
  }

  private static String describe(Write write) {
    return write.verb()
        + " of "
        + version(write.cache(), write.row(), write.version())
        + (write.acknowledged() ? "" : ", unacknowledged");
  }

  private static String version(Subject cache, int row, long version) {
    return "version " + version + (cache.exists(row, version) ? "" : " (no row)");
  }
}
