package io.seawall.internal.source;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A source whose cores are shared equally by the queries that have a connection. Seconds. */
final class SimulatedSource {
  /** One load. */
  static final class Query {
    int node;
    int cache;
    double startedAt;
    double work;
    double doneAtProgress;
  }

  double slowdown = 1;
  private double cores;
  private int connections = Integer.MAX_VALUE;

  /** Each query beyond the cores makes all of them need this much more time. */
  private final double contention;

  private final Queue<Query> waiting = new ArrayDeque<>();
  private final Queue<Query> active =
      new PriorityQueue<>(Comparator.comparingDouble(query -> query.doneAtProgress));

  /** The work that a query would have had done if it had been active from the start. */
  private double progress;

  SimulatedSource(double cores, double contention) {
    this.cores = cores;
    this.contention = contention;
  }

  static SimulatedSource unlimited() {
    return new SimulatedSource(1e9, 0);
  }

  static SimulatedSource pool(int connections) {
    SimulatedSource source = unlimited();
    source.connections = connections;
    return source;
  }

  void scaleCapacity(double factor) {
    cores *= factor;
    connections = (int) (connections * factor);
    connect();
  }

  void submit(Query query) {
    waiting.add(query);
    connect();
  }

  void remove(Query query) {
    if (!active.remove(query)) {
      waiting.remove(query);
    }
    connect();
  }

  @Nullable Query next() {
    return active.peek();
  }

  double secondsToNext() {
    return active.isEmpty()
        ? Double.POSITIVE_INFINITY
        : Math.max(0, active.peek().doneAtProgress - progress) / speed();
  }

  void advance(double seconds) {
    progress += seconds * speed();
  }

  private double speed() {
    double excess = Math.max(0, active.size() - cores);
    return cores / (cores + excess) / (1 + contention * excess) / slowdown;
  }

  private void connect() {
    while (active.size() < connections && !waiting.isEmpty()) {
      Query query = waiting.remove();
      query.doneAtProgress = progress + query.work;
      active.add(query);
    }
  }
}
