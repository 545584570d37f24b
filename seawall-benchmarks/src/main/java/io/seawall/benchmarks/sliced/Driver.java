package io.seawall.benchmarks.sliced;

import io.seawall.benchmarks.report.Contender;
import io.seawall.benchmarks.report.Contest;
import io.seawall.benchmarks.report.Effort;
import io.seawall.benchmarks.report.Metric;
import io.seawall.benchmarks.report.Outcome;
import io.seawall.benchmarks.report.Results;
import io.seawall.benchmarks.report.Validity;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** Times cells. It keeps one worker for each library until it is closed. */
public final class Driver implements AutoCloseable {
  private static final int ROUNDS = 7;
  private static final int QUICK_ROUNDS = 3;

  /** A warm-up ends when the JIT compiler was busy for less than this share of a slice. */
  private static final double WARM = 0.25;

  private static final int LONGEST_REST = 5;

  private static final int MOST_WARM_UP_SLICES = 40;
  private static final int MOST_REPEATS = 2;

  /** Linux counts processor time in steps of 10 ms, so a quiet window may see one step. */
  private static final Duration QUIET_WINDOW = Duration.ofMillis(40);

  private static final Duration QUIET_CPU = Duration.ofMillis(10);
  private static final int MOST_SLICES_TO_WAIT = 5;

  private final Map<String, WorkerProcess> workers = new HashMap<>();
  private final Effort effort;
  private final List<Path> traces;

  public Driver(Effort effort, List<Path> traces) {
    this.effort = effort;
    this.traces = traces;
  }

  public Outcome run(Cell cell, Predicate<Contender> chosen)
      throws IOException, InterruptedException {
    Contest<Entrant> contest = cell.contest.among(chosen);
    try (Venue venue = new Venue(cell.place)) {
      return Outcome.of(
          contest, cell.weighs() ? weigh(cell, venue, contest) : time(cell, venue, contest));
    }
  }

  private Results time(Cell cell, Venue venue, Contest<Entrant> contest)
      throws IOException, InterruptedException {
    List<Entrant> entrants = contest.contenders();
    Results results = new Results();
    askAll(entrants, it -> enter(cell, venue, it));
    for (Entrant entrant : entrants) {
      warmUp(cell, venue, entrant);
    }
    for (Entrant entrant : contest.turns(effort.roundsOr(effort.quick() ? QUICK_ROUNDS : ROUNDS))) {
      Slice slice = timedSlice(cell, venue, entrant);
      for (Claim claim : cell.task.claims()) {
        Validity.verify(
            claim.holds(slice),
            "%s, for %s in %s: %s".formatted(claim, entrant.name(), cell.name(), slice));
      }
      results.add(entrant, slice.figures(cell.place));
    }
    askAll(entrants, it -> new Order.Leave(it.name()));
    return results;
  }

  /** Each contender fills the empty Redis and leaves, so that its connections' buffers are gone. */
  private Results weigh(Cell cell, Venue venue, Contest<Entrant> contest) throws IOException {
    Results results = new Results();
    // The first call of a command takes memory for its statistics.
    venue.flush();
    for (Entrant entrant : contest.contenders()) {
      worker(entrant).ask(enter(cell, venue, entrant));
      worker(entrant).ask(new Order.Leave(entrant.name()));
      results.add(entrant, Map.of(Metric.REDIS_MEMORY, (double) venue.flush() / cell.size.rows));
    }
    return results;
  }

  private Order enter(Cell cell, Venue venue, Entrant entrant) {
    List<String> files = traces.stream().map(Path::toString).toList();
    return new Order.Enter(cell.name(), entrant.name(), venue.uris(), files);
  }

  private void warmUp(Cell cell, Venue venue, Entrant entrant)
      throws IOException, InterruptedException {
    // The compiler works in bursts, so the more it has had to do, the longer it must rest.
    int busy = 0;
    int rested = 0;
    for (int n = 0; n < MOST_WARM_UP_SLICES && rested < Math.min(2 + busy / 2, LONGEST_REST); n++) {
      boolean resting = isWarm(slice(cell, venue, entrant, "warm-up"));
      rested = resting ? rested + 1 : 0;
      busy += resting ? 0 : 1;
    }
  }

  /**
   * A turn that the compiler shared is taken again, whatever its speed. The last attempt counts.
   */
  private Slice timedSlice(Cell cell, Venue venue, Entrant entrant)
      throws IOException, InterruptedException {
    Slice slice = slice(cell, venue, entrant, "timed");
    for (int n = 0; n < MOST_REPEATS && !isWarm(slice); n++) {
      slice = slice(cell, venue, entrant, "timed again");
    }
    return slice;
  }

  private boolean isWarm(Slice slice) {
    return slice.tally().compilerMillis() < WARM * effort.slice().toMillis();
  }

  private Slice slice(Cell cell, Venue venue, Entrant entrant, String purpose)
      throws IOException, InterruptedException {
    WorkerProcess worker = worker(entrant);
    worker.ask(new Order.Reset(entrant.name()));
    awaitQuiet();
    Venue.Counts before = venue.counts();
    String reply = worker.ask(new Order.Run(entrant.name(), effort.slice().toMillis()));
    Slice slice =
        new Slice(Worker.JSON.readValue(reply, Slice.Tally.class), venue.counts().minus(before));
    if (effort.verbose()) {
      System.err.printf(
          "%s, %s: %,.0f a second, %d ms of compiling%n",
          entrant.name(),
          purpose,
          slice.figures(cell.place).get(Metric.SPEED),
          slice.tally().compilerMillis());
    }
    return slice;
  }

  /** After its turn a JVM goes on compiling and collecting, which the next must not pay for. */
  private void awaitQuiet() throws InterruptedException {
    long deadline = System.nanoTime() + MOST_SLICES_TO_WAIT * effort.slice().toNanos();
    Duration after = cpu();
    Duration before;
    do {
      Thread.sleep(QUIET_WINDOW.toMillis());
      before = after;
      after = cpu();
    } while (after.minus(before).compareTo(QUIET_CPU) > 0 && System.nanoTime() - deadline < 0);
  }

  private Duration cpu() {
    return workers.values().stream().map(WorkerProcess::cpu).reduce(Duration.ZERO, Duration::plus);
  }

  private void askAll(List<Entrant> entrants, Function<Entrant, Order> order) throws IOException {
    entrants.forEach(entrant -> worker(entrant).send(order.apply(entrant)));
    for (Entrant entrant : entrants) {
      worker(entrant).reply();
    }
  }

  private WorkerProcess worker(Entrant entrant) {
    return workers.computeIfAbsent(
        entrant.library(), library -> new WorkerProcess(library, effort.jvmOptions(entrant)));
  }

  /** Ends the workers. A later cell starts new ones. */
  @Override
  public void close() {
    workers.values().forEach(WorkerProcess::close);
    workers.clear();
  }
}
