package io.seawall.benchmarks.sliced;

import io.seawall.benchmarks.client.Gauges;
import io.seawall.benchmarks.client.Site;
import io.seawall.benchmarks.report.Heap;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import tools.jackson.databind.json.JsonMapper;

/** The JVM of one library. It obeys its standard input, and ends with it or at any failure. */
final class Worker {
  /** Begins each reply, because agents and libraries write to standard output too. */
  static final String REPLY = "worker-reply ";

  static final JsonMapper JSON = new JsonMapper();

  private final Site site;
  private final Task.Prepared prepared;
  private final Crew crew;
  private long compilerMillis;

  private Worker(Order.Enter order) {
    Cell cell = Cells.named(order.cell(), order.traces().stream().map(Path::of).toList());
    Entrant entrant =
        cell.contest.contenders().stream()
            .filter(it -> it.name().equals(order.entrant()))
            .findFirst()
            .orElseThrow();
    site = new Site(order.uris());
    prepared = cell.task.maker().prepare(entrant, site, cell.size);
    crew = site.own(new Crew(prepared.job(), cell.threads), Crew::close);
    noteCompilerTime();
  }

  @SuppressWarnings("CatchAndPrintStackTrace") // The driver passes standard error on.
  public static void main(String[] args) {
    try {
      serve(new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)));
      System.exit(0);
    } catch (Throwable failure) {
      failure.printStackTrace();
      System.exit(1);
    }
  }

  private static void serve(BufferedReader orders)
      throws IOException, InterruptedException, ExecutionException {
    Map<String, Worker> entered = new HashMap<>();
    for (String line = orders.readLine(); line != null; line = orders.readLine()) {
      Order order = JSON.readValue(line, Order.class);
      Worker worker = entered.get(order.entrant());
      Slice.Tally tally = null;
      if (order instanceof Order.Enter enter) {
        entered.put(order.entrant(), new Worker(enter));
      } else if (order instanceof Order.Run run) {
        tally = Objects.requireNonNull(worker).run(Duration.ofMillis(run.millis()));
        // The compiler's time is the JVM's, and counts against one turn only.
        entered.values().forEach(Worker::noteCompilerTime);
      } else if (order instanceof Order.Reset) {
        Objects.requireNonNull(worker).prepared.job().reset();
      } else {
        Objects.requireNonNull(worker).site.close();
        entered.remove(order.entrant());
        worker = null;
        // So that no cell pays for the garbage of the one before.
        System.gc();
      }
      System.out.println("\n" + REPLY + JSON.writeValueAsString(tally));
    }
  }

  private void noteCompilerTime() {
    compilerMillis = prepared.stage().gauges().compilerMillis();
  }

  private Slice.Tally run(Duration slice) throws InterruptedException, ExecutionException {
    long queries = prepared.stage().gauges().queries();
    long allocated = Heap.allocated();
    Crew.Work work = crew.work(slice);
    Gauges after = prepared.stage().gauges();
    return new Slice.Tally(
        work.operations(),
        work.nanos(),
        after.queries() - queries,
        Heap.allocated() - allocated,
        after.compilerMillis() - compilerMillis);
  }
}
