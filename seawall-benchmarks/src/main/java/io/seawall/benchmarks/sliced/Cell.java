package io.seawall.benchmarks.sliced;

import io.seawall.benchmarks.report.Contender;
import io.seawall.benchmarks.report.Contest;
import io.seawall.benchmarks.report.Metric;
import io.seawall.benchmarks.report.Target;
import java.util.List;
import java.util.stream.Stream;

/** A contest, and the conditions that it is timed under. */
public final class Cell {
  final Contest<Entrant> contest;
  final Task task;
  final int threads;
  final Size size;
  final Place place;

  private Cell(Contest<Entrant> contest, Task task, int threads, Size size, Place place) {
    this.contest = contest;
    this.task = task;
    this.threads = threads;
    this.size = size;
    this.place = place;
  }

  public String name() {
    return contest.name();
  }

  public List<? extends Contender> contenders() {
    return contest.contenders();
  }

  /** Whether it measures Redis's memory, and times nothing. */
  boolean weighs() {
    return contest.columns().contains(Metric.REDIS_MEMORY);
  }

  /** Starts from the base case: 64 threads, the usual value, and one Redis on loopback. */
  static Builder of(String name, String title, Task task) {
    return new Builder(name, title, task);
  }

  /** A cell, as it differs from the base case. */
  static final class Builder {
    /** What Seawall owes the fastest peer wherever no other target is stated. */
    static final double FLOOR = 0.9;

    private final String name;
    private final String title;
    private final Task task;
    private int threads = 64;
    private Size size = Size.USUAL;
    private Place place = Place.LOOPBACK;
    private List<Metric> columns = List.of(Metric.SPEED, Metric.REDIS_CPU, Metric.ALLOCATION);
    private Entrant subject = Entrant.SEAWALL;
    private List<Entrant> others = Entrant.PEERS;

    private Builder(String name, String title, Task task) {
      this.name = name;
      this.title = title;
      this.task = task;
    }

    Builder threads(int count) {
      threads = count;
      return this;
    }

    Builder size(Size values) {
      size = values;
      return this;
    }

    Builder place(Place where) {
      place = where;
      return this;
    }

    Builder columns(Metric... metrics) {
      columns = List.of(metrics);
      return this;
    }

    Builder between(Entrant seawall, Entrant... peers) {
      subject = seawall;
      others = List.of(peers);
      return this;
    }

    Cell atTheFloor() {
      return atLeast(FLOOR);
    }

    /** With one target: this multiple of the fastest peer's speed. */
    Cell atLeast(double multiple) {
      return targets(Target.of("Speed", subject, Metric.SPEED).against(others).atLeast(multiple));
    }

    Cell targets(Target... targets) {
      String crew = ", %d thread%s".formatted(threads, threads == 1 ? "" : "s");
      String heading = title + (columns.contains(Metric.REDIS_MEMORY) ? "" : crew);
      List<Entrant> entrants = Stream.concat(Stream.of(subject), others.stream()).toList();
      var contest = new Contest<>(name, heading, columns, entrants, List.of(targets));
      return new Cell(contest, task, threads, size, place);
    }
  }
}
