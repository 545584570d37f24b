package io.seawall.internal.source;

import io.seawall.internal.source.Permit.LoadOutcome;
import io.seawall.internal.source.SimulatedSource.Query;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;

/** Nodes in front of one source, as discrete events on a simulated clock. Times are seconds. */
final class LimitSimulation {
  private static final double MAX_WAIT = 5;
  private static final double TICK = 0.01;

  /** Gives a query its cache and its work. */
  interface Workload {
    void fill(Query query, SplittableRandom random);
  }

  /** What happened during one call of {@link #run}. Limits are summed over the nodes. */
  record Result(double goodput, double meanLimit, int peakLimit, int rejected, double leastShare) {}

  /** Calls its limit as a guard does. */
  final class Node {
    final AdaptiveLimit adaptive = new AdaptiveLimit(nanos(now), 16);
    final CacheCost[] caches = {new CacheCost(), new CacheCost()};
    final Queue<Double> queue = new ArrayDeque<>();
    final Set<Query> running = new LinkedHashSet<>();
    final double clockError = random.nextDouble(-1, 1);
    int served;

    int limit() {
      return fixedLimit > 0 ? fixedLimit : adaptive.limit();
    }
  }

  final SimulatedSource source;
  final List<Node> nodes = new ArrayList<>();
  Workload workload;
  double arrivalsPerSecond;

  /** Replaces the adaptive limit, unless it is zero. */
  int fixedLimit;

  /** A query that runs for this long is cancelled, and fails. */
  double deadline = 30;

  /** How far a node's wall clock may be from the true time. */
  double clockSkew = 0.02;

  double failureRate;
  double longestWait;

  private final SplittableRandom random;
  private final double epoch;
  private double now;
  private int rejected;

  LimitSimulation(long seed, int nodeCount, SimulatedSource source, Workload workload) {
    random = new SplittableRandom(seed);
    epoch = 1.8e9 + random.nextDouble(1000);
    this.source = source;
    this.workload = workload;
    for (int i = 0; i < nodeCount; i++) {
      addNode();
    }
  }

  /** Log-normal work around a median. */
  static Workload costing(double seconds, double sigma) {
    return (query, random) -> query.work = seconds * Math.exp(sigma * random.nextGaussian());
  }

  /** A share of the queries costs a hundred times as much, and belongs to the given cache. */
  static Workload mixed(double seconds, double share, int cache) {
    return (query, random) -> {
      costing(seconds, 0.2).fill(query, random);
      if (random.nextDouble() < share) {
        query.work *= 100;
        query.cache = cache;
      }
    };
  }

  void addNode() {
    nodes.add(new Node());
  }

  void burst(int callersPerNode) {
    for (Node node : nodes) {
      for (int i = 0; i < callersPerNode; i++) {
        node.queue.add(now);
      }
      serve(node);
    }
  }

  Result run(double seconds) {
    rejected = 0;
    nodes.forEach(node -> node.served = 0);
    long ticks = Math.round(seconds / TICK);
    double limits = 0;
    int peak = 0;
    for (long i = 0; i < ticks; i++) {
      runUntil(now + TICK);
      int total = 0;
      for (Node node : nodes) {
        tick(node);
        total += node.limit();
      }
      limits += total;
      peak = Math.max(peak, total);
    }
    double served = nodes.stream().mapToInt(node -> node.served).sum();
    int least = nodes.stream().mapToInt(node -> node.served).min().orElseThrow();
    return new Result(
        served / seconds, limits / ticks, peak, rejected, least * nodes.size() / served);
  }

  private void runUntil(double end) {
    while (true) {
      double toArrival = random.nextExponential() / arrivalsPerSecond;
      double toCompletion = source.secondsToNext();
      double toEnd = end - now;
      double passed = Math.min(toEnd, Math.min(toArrival, toCompletion));
      source.advance(passed);
      now += passed;
      if (passed == toEnd) {
        return;
      } else if (passed == toCompletion) {
        end(source.next(), random.nextDouble() >= failureRate);
      } else {
        Node node = nodes.get(random.nextInt(nodes.size()));
        node.queue.add(now);
        serve(node);
      }
    }
  }

  private void tick(Node node) {
    while (!node.queue.isEmpty() && now - node.queue.peek() >= MAX_WAIT) {
      node.queue.remove();
      rejected++;
    }
    while (!node.running.isEmpty() && now - node.running.iterator().next().startedAt >= deadline) {
      end(node.running.iterator().next(), false);
    }
    long wallMillis = (long) (1000 * (epoch + now + node.clockError * clockSkew));
    int hung = 0;
    for (Query query : node.running) {
      if (nanos(now - query.startedAt) <= node.adaptive.hangNanos()) {
        break;
      }
      hung++;
    }
    node.adaptive.tick(nanos(now), wallMillis, node.running.size(), node.queue.size(), hung);
    serve(node);
  }

  private void end(Query query, boolean success) {
    source.remove(query);
    Node node = nodes.get(query.node);
    node.running.remove(query);
    node.served += success ? 1 : 0;
    node.adaptive.onEnd(
        node.caches[query.cache],
        nanos(now - query.startedAt),
        success ? LoadOutcome.SUCCESS : LoadOutcome.FAILURE);
    serve(node);
  }

  private void serve(Node node) {
    while (!node.queue.isEmpty() && node.running.size() < node.limit()) {
      longestWait = Math.max(longestWait, now - node.queue.remove());
      Query query = new Query();
      query.node = nodes.indexOf(node);
      query.startedAt = now;
      workload.fill(query, random);
      node.running.add(query);
      node.adaptive.onStart(node.running.size());
      source.submit(query);
    }
  }

  private static long nanos(double seconds) {
    return (long) (seconds * 1e9);
  }
}
