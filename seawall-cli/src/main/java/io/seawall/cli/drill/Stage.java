package io.seawall.cli.drill;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** What a storm acts on: one contender's nodes, their callers, and the database behind them. */
public final class Stage implements AutoCloseable {
  public static final int NODES = 4;
  public static final int CALLERS = 200;

  /** A caller's mean pause between reads. */
  private static final int PAUSE_MILLIS = 20;

  /** Part of a storm, run on a thread of its own. */
  public interface Task {
    void run() throws InterruptedException, SQLException;
  }

  private interface Caller {
    void run(int node) throws InterruptedException;
  }

  private final Table table;
  private final Source source;
  private final List<Contender.Node> nodes = new ArrayList<>();
  private final WriteLedger ledger = new WriteLedger();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private volatile Tally tally = new Tally();

  Stage(Table table) {
    this.table = table;
    this.source = new Source(table);
  }

  public Source source() {
    return source;
  }

  /** Reads a key on a node, and counts the outcome. */
  public void read(int node, String key) {
    long start = System.nanoTime();
    try {
      Row row = nodes.get(node).get(key);
      if (row == null || !row.key().equals(key)) {
        throw new IllegalStateException("the cache did not return the key's row");
      }
      if (ledger.isStale(row, node, start)) {
        tally.staleRead();
      }
    } catch (Exception e) {
      tally.error(e);
    }
    tally.read(System.nanoTime() - start);
  }

  /** Commits a change to a key's row, and then invalidates the key on a node. */
  public void write(int node, String key) throws SQLException {
    long version = table.update(key);
    nodes.get(node).invalidate(key);
    ledger.add(key, version, node, System.nanoTime());
  }

  /** All callers read keys drawn at random, each with a short pause between its reads. */
  public void readFor(Duration duration, List<String> keys) throws InterruptedException {
    long end = System.nanoTime() + duration.toNanos();
    onEveryCaller(
        node -> {
          ThreadLocalRandom random = ThreadLocalRandom.current();
          do {
            Thread.sleep(random.nextInt(2 * PAUSE_MILLIS + 1));
            read(node, keys.get(random.nextInt(keys.size())));
          } while (System.nanoTime() - end < 0 && !threads.isShutdown());
        });
  }

  /** The callers work through the requests in order, without pause. */
  public void readAll(List<String> requests) throws InterruptedException {
    AtomicInteger next = new AtomicInteger();
    onEveryCaller(
        node -> {
          for (int i = next.getAndIncrement();
              i < requests.size() && !threads.isShutdown();
              i = next.getAndIncrement()) {
            read(node, requests.get(i));
          }
        });
  }

  /** Starts the tasks at the same moment and waits for all of them. */
  public void together(List<Task> tasks) throws InterruptedException {
    CountDownLatch ready = new CountDownLatch(tasks.size());
    List<Future<?>> running = new ArrayList<>();
    for (Task task : tasks) {
      running.add(
          threads.submit(
              () -> {
                ready.countDown();
                ready.await();
                task.run();
                return null;
              }));
    }
    for (Future<?> task : running) {
      try {
        task.get();
      } catch (ExecutionException e) {
        throw new DrillException("the storm could not go on", e);
      }
    }
  }

  private void onEveryCaller(Caller caller) throws InterruptedException {
    together(IntStream.range(0, CALLERS).<Task>mapToObj(i -> () -> caller.run(i % NODES)).toList());
  }

  void add(Contender.Node node) {
    nodes.add(node);
  }

  Row load(String key) throws SQLException {
    return source.load(key, tally.queries);
  }

  /** Ends the preparation: queries take their time from now on, and counting starts afresh. */
  Tally startCounting(Duration queryTime) {
    source.setQueryTime(queryTime);
    tally = new Tally();
    return tally;
  }

  /** Waits for the callers, so that none writes a key after the keys have been removed. */
  @Override
  public void close() {
    threads.shutdownNow();
    CleanUp.run(
        "stop the nodes",
        () -> {
          threads.awaitTermination(10, SECONDS);
          nodes.forEach(Contender.Node::close);
        });
  }
}
