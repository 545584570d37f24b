package io.seawall.benchmarks;

import io.seawall.benchmarks.jmh.Entrant;
import io.seawall.benchmarks.jmh.Forks;
import io.seawall.benchmarks.report.Contender;
import io.seawall.benchmarks.report.Contest;
import io.seawall.benchmarks.report.Outcome;
import io.seawall.benchmarks.sliced.Cell;
import io.seawall.benchmarks.sliced.Driver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.openjdk.jmh.runner.RunnerException;

/**
 * One step of a suite, which leaves a table.
 *
 * @param name what {@code --cell} calls it
 * @param contenders those that {@code --only} can choose from
 */
record Event(String name, List<? extends Contender> contenders, Action action) {
  interface Action {
    Outcome run(Options options, Driver driver)
        throws IOException, InterruptedException, RunnerException;
  }

  /** A benchmark that needs no harness. It returns whether it met its targets. */
  interface Standalone {
    boolean run(Options options, Consumer<String> markdown, Consumer<String> progress)
        throws InterruptedException;
  }

  static List<Event> sliced(List<Cell> cells) {
    return cells.stream()
        .map(
            cell ->
                new Event(
                    cell.name(),
                    cell.contenders(),
                    (options, driver) -> driver.run(cell, options::enters)))
        .toList();
  }

  static List<Event> jmh(List<Contest<Entrant>> contests) {
    return contests.stream()
        .map(
            contest ->
                new Event(
                    contest.name(),
                    contest.contenders(),
                    (options, driver) ->
                        new Forks(options.effort()).run(contest.among(options::enters))))
        .toList();
  }

  static Event of(String name, Standalone benchmark) {
    return new Event(
        name,
        List.of(),
        (options, driver) -> {
          List<String> sections = new ArrayList<>();
          boolean met = benchmark.run(options, sections::add, System.err::println);
          return new Outcome(String.join("\n", sections), met, List.of());
        });
  }
}
