package io.seawall.cli.drill;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a storm acts on: one contender's nodes, their callers, and the servers behind them. */
public final class Stage implements AutoCloseable {
  public static final int NODES = 4;
  public static final int CALLERS = 200;

  /** How long nodes have to catch up with each other's writes once Redis is back. */
  public static final Duration RECOVERY = Duration.ofSeconds(3);

  /** How long a cache has to drop a row whose writer died: the default lag of a source, and 2 s. */
  public static final Duration HEALING = Duration.ofSeconds(7);

  /** How many names the threads of a flood share. Each name reaches every node. */
  private static final int FLOODERS = 25;

  /** Part of a storm, run on a thread of its own. */
  public interface Task {
    void run() throws InterruptedException, SQLException;
  }

  private final Table table;
  private final Source source;
  private final Redis.Session redis;
  private final BiFunction<String, Contender.Loader, Contender.Node> newNode;
  private final List<Contender.Node> nodes = new CopyOnWriteArrayList<>();
  private final WriteLedger ledger = new WriteLedger();
  private final Callers callers;
  private volatile @Nullable DyingWriter dyingWriter;
  private volatile Tally tally = new Tally(0, 0);

  Stage(
      Table table,
      Redis.Session redis,
      Callers callers,
      BiFunction<String, Contender.Loader, Contender.Node> newNode) {
    this.table = table;
    this.source = new Source(table);
    this.redis = redis;
    this.callers = callers;
    this.newNode = newNode;
  }

  /** Keys drawn at random. */
  public static Supplier<String> anyOf(List<String> keys) {
    return () -> keys.get(ThreadLocalRandom.current().nextInt(keys.size()));
  }

  /** Keys in order, so that none comes again before all have come. */
  public static Supplier<String> eachOf(List<String> keys) {
    AtomicInteger next = new AtomicInteger();
    return () -> keys.get(next.getAndIncrement() % keys.size());
  }

  public Source source() {
    return source;
  }

  /** Starts all nodes at once. See {@link Storm#startsNodes}. */
  public void startNodes() throws InterruptedException {
    together(
        Collections.<Task>nCopies(
            NODES, () -> nodes.add(newNode.apply(redis.uri(), new CountedLoader()))));
  }

  /** Waits for what the nodes do in the background after their start. */
  public void awaitReady() throws InterruptedException {
    for (Contender.Node node : nodes) {
      node.awaitReady();
    }
  }

  /** Reads a key on a node, and counts the outcome. */
  public void read(int node, String key) {
    read(node, key, null, System.nanoTime());
  }

  private void read(int node, String key, @Nullable String caller, long arrivalNanos) {
    long start = System.nanoTime();
    try {
      ArrivalSchedule.checkStillWanted(arrivalNanos, start);
      if (caller != null && !nodes.get(node).admit(caller)) {
        throw new IllegalStateException("the cache refused an honest caller");
      }
      Row row = nodes.get(node).get(key);
      if (row == null || !row.key().equals(key)) {
        throw new IllegalStateException("the cache did not return the key's row");
      }
      if (ledger.isStale(row, node, start)) {
        tally.staleRead(ledger.isExcused(row, node, start));
      }
    } catch (Exception e) {
      tally.error(e);
    }
    tally.read(System.nanoTime() - arrivalNanos);
  }

  /** Commits a change to a key's row, and then invalidates the key on a node. */
  public void write(int node, String key) throws SQLException {
    long version = table.update(key);
    nodes.get(node).invalidate(key);
    ledger.add(key, version, node, System.nanoTime());
  }

  /**
   * Starts one more node, which commits a change to each key's row and dies. It needs {@link
   * RedisFault#WRITER_DIES}.
   */
  public void commitAndDie(List<String> keys) throws InterruptedException {
    DyingWriter writer =
        new DyingWriter(newNode.apply(redis.writerUri(), new CountedLoader()), table);
    dyingWriter = writer;
    Map<String, Long> versions = new HashMap<>();
    for (String key : keys) {
      versions.put(key, writer.commit(key));
    }
    redis.beginFault().run();
    long due = System.nanoTime() + HEALING.toNanos();
    versions.forEach((key, version) -> ledger.addUnfinished(key, version, due));
  }

  /** Writes all keys at once, spread over the nodes. */
  public void writeAll(List<String> keys) throws InterruptedException {
    together(
        IntStream.range(0, keys.size())
            .<Task>mapToObj(i -> () -> write(i % NODES, keys.get(i)))
            .toList());
  }

  /** All callers read keys drawn at random, each with a short pause between its reads. */
  public void readFor(Duration duration, List<String> keys) throws InterruptedException {
    readFor(duration, anyOf(keys));
  }

  /** Like {@link #readFor(Duration, List)}, with each key asked of the supplier. */
  public void readFor(Duration duration, Supplier<String> keys) throws InterruptedException {
    readDuring(keys, () -> Thread.sleep(duration.toMillis()));
  }

  /** Like {@link #readFor(Duration, Supplier)}, for as long as the task takes. */
  public void readDuring(Supplier<String> keys, Task task) throws InterruptedException {
    AtomicBoolean running = new AtomicBoolean(true);
    Task lead =
        () -> {
          task.run();
          running.set(false);
        };
    readBeside(List.of(lead), running::get, keys);
  }

  /** The callers read while as many threads again make this many reads of keys without a row. */
  public void readBesideFlood(int floodReads, Supplier<String> keys) throws InterruptedException {
    Flood flood = tally.beginFlood();
    BooleanSupplier lasting = () -> flood.reads() < floodReads;
    List<Task> flooders =
        callers.repeating(
            lasting,
            (i, arrival) -> flood.read(nodes.get(i % NODES), "flooder-" + (i % FLOODERS), arrival));
    readBeside(flooders, lasting, keys);
  }

  /** The callers work through the requests in order, without pause. */
  public void readAll(List<String> requests) throws InterruptedException {
    together(callers.workingThrough(requests, (key, caller) -> read(caller % NODES, key)));
  }

  /** Starts the tasks at the same moment and waits for all of them. */
  public void together(List<Task> tasks) throws InterruptedException {
    callers.together(tasks);
  }

  /** Begins the plan's {@link RedisFault}. */
  public void beginRedisFault() {
    ledger.loseTouch();
    redis.beginFault().run();
  }

  /** Ends the plan's {@link RedisFault}, and returns when {@link #RECOVERY} has passed. */
  public void endRedisFault() throws InterruptedException {
    redis.endFault().run();
    Thread.sleep(RECOVERY.toMillis());
    ledger.regainTouch(System.nanoTime());
  }

  /** The other tasks come first, so that a failure of theirs is seen while the callers go on. */
  private void readBeside(List<Task> others, BooleanSupplier lasting, Supplier<String> keys)
      throws InterruptedException {
    List<Task> tasks = new ArrayList<>(others);
    tasks.addAll(
        callers.repeating(
            lasting, (i, arrival) -> read(i % NODES, keys.get(), "reader-" + i, arrival)));
    together(tasks);
  }

  private final class CountedLoader implements Contender.Loader {
    @Override
    public @Nullable Row load(String key) throws SQLException {
      return loadAll(Set.of(key)).get(key);
    }

    @Override
    public Map<String, Row> loadAll(Set<String> keys) throws SQLException {
      Map<String, Row> rows = source.load(keys, tally.queries);
      if (rows.size() < keys.size()) {
        tally.absentRow();
      }
      for (Row row : rows.values()) {
        if (ledger.isOutdated(row)) {
          tally.overtakenQuery();
        } else if (ledger.isRepeated(row)) {
          tally.repeatedQuery();
        }
      }
      return rows;
    }
  }

  /** Ends the preparation: queries take their time from now on, and counting starts afresh. */
  Tally startCounting(Duration queryTime) {
    source.setQueryTime(queryTime);
    tally = new Tally(refreshes(), letThrough());
    return tally;
  }

  long refreshes() {
    return nodes.stream().mapToLong(Contender.Node::refreshes).sum();
  }

  long letThrough() {
    return nodes.stream().mapToLong(Contender.Node::letThrough).sum();
  }

  /** Waits for the callers, so that none writes a key after the keys have been removed. */
  @Override
  public void close() {
    CleanUp.run(
        "stop the nodes",
        () -> {
          callers.stop();
          nodes.forEach(Contender.Node::close);
          DyingWriter writer = dyingWriter;
          if (writer != null) {
            redis.endFault().run();
            writer.close();
          }
        });
  }
}
