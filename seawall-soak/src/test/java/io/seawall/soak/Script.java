package io.seawall.soak;

import io.seawall.Origin;
import io.seawall.soak.Disturbance.Kind;
import io.seawall.soak.Event.Call;
import io.seawall.soak.Event.Read;
import io.seawall.soak.Event.Sample;
import io.seawall.soak.Event.Verb;
import io.seawall.soak.Event.Write;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A made-up history of one row on two nodes. Times are in milliseconds. */
final class Script {
  static final int WRITER = 1;
  static final int OTHER = 2;

  /**
   * With this row, the versions 0, 5, 10 and so on are absent. With a filter, the even ones are.
   */
  private static final int ROW = 0;

  private static final long LENGTH = 20_000;

  private enum State {
    DOWN,
    BEHIND,
    STALLED
  }

  private record Spell(int node, State state, long from, long to) {
    boolean covers(int other, long time) {
      return node == other && from <= time && time < to;
    }
  }

  private final Subject cache;
  private final List<Spell> spells = new ArrayList<>();
  private final List<Event> events = new ArrayList<>();
  private final List<Disturbance> faults = new ArrayList<>();
  private final StringWriter printed = new StringWriter();
  private Topology topology = Topology.STANDALONE;

  Script(Subject cache) {
    this.cache = cache;
  }

  /** The node says that Redis is down, and has unsent writes and a growing lag. */
  Script down(int node, long from, long to) {
    spells.add(new Spell(node, State.DOWN, from, to));
    return this;
  }

  /** The node says that Redis is up, and still has unsent writes and a growing lag. */
  Script behind(int node, long from, long to) {
    spells.add(new Spell(node, State.BEHIND, from, to));
    return this;
  }

  Script behindProxy() {
    topology = Topology.TWEMPROXY;
    return this;
  }

  Script stalled(int node, long from, long to) {
    spells.add(new Spell(node, State.STALLED, from, to));
    return this;
  }

  Script cutOff(int node, long from, long to) {
    faults.add(new Disturbance("link cut", Kind.REDIS, node, nanos(from), nanos(to), Time.NEVER));
    return down(node, from, to);
  }

  Script killed(int node, long at) {
    faults.add(
        new Disturbance("node killed", Kind.PROCESS, node, nanos(at), nanos(at), Time.NEVER));
    return stalled(node, at, LENGTH);
  }

  Script frozen(int node, long from, long to) {
    faults.add(
        new Disturbance("node frozen", Kind.PROCESS, node, nanos(from), nanos(to), Time.NEVER));
    return stalled(node, from, to);
  }

  Script heapFull(int node, long from, long to) {
    faults.add(new Disturbance("heap full", Kind.HEAP, node, nanos(from), nanos(to), Time.NEVER));
    return stalled(node, from, to);
  }

  Script failover(long losesFrom, long from, long to) {
    faults.add(
        new Disturbance(
            "failover", Kind.REDIS, Disturbance.ALL, nanos(from), nanos(to), nanos(losesFrom)));
    return this;
  }

  /**
   * The call takes the millisecond before {@code end}, and is acknowledged unless its node is down.
   */
  Script write(int node, Verb verb, long version, long end) {
    boolean acknowledged =
        spells.stream().noneMatch(it -> it.covers(node, end) && it.state() == State.DOWN);
    return add(
        new Write(
            node, nanos(end - 1), nanos(end), cache, ROW, version, verb, Time.NEVER, acknowledged));
  }

  /** A write with an intent, which never returns. */
  Script commit(long version, long at) {
    return add(
        new Write(
            WRITER, nanos(at - 1), Time.NEVER, cache, ROW, version, Verb.WRITE, nanos(at), false));
  }

  Script invalidate(long version, long end) {
    return write(WRITER, Verb.INVALIDATE, version, end);
  }

  Script add(Event event) {
    events.add(event);
    return this;
  }

  boolean accepts(int node, long version, long start) {
    return judge(read(node, version, start, null)).violations.isEmpty();
  }

  Read read(int node, long version, long start, @Nullable Origin origin) {
    return new Read(node, nanos(start), nanos(start + 1), cache, ROW, version, Call.LOOKUP, origin);
  }

  Tally judge(Event... more) {
    Tally tally = new Tally(new PrintWriter(printed));
    Checker checker = new Checker(topology, tally, 0);
    checker.history.disturbances.addAll(faults);
    for (int node : List.of(WRITER, OTHER)) {
      for (long time = 0; time < LENGTH; time += 10) {
        sample(checker, node, time);
      }
      checker.history.of(node).end();
    }
    Stream.concat(events.stream(), Stream.of(more)).forEach(checker::add);
    checker.judgeUntil(Time.NEVER);
    return tally;
  }

  String printed() {
    return printed.toString();
  }

  static long nanos(long millis) {
    return millis * Time.MILLI;
  }

  private void sample(Checker checker, int node, long time) {
    Spell spell = spells.stream().filter(it -> it.covers(node, time)).findFirst().orElse(null);
    long at = nanos(time);
    if (spell == null) {
      checker.add(new Sample(node, at, at, true, 0, 0, 0, 0));
    } else if (spell.state() != State.STALLED) {
      boolean up = spell.state() == State.BEHIND;
      checker.add(new Sample(node, at, at, up, nanos(time - spell.from()), 1, 0, 0));
    }
  }
}
