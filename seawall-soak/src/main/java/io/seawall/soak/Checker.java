package io.seawall.soak;

import io.seawall.Origin;
import io.seawall.soak.Event.Failure;
import io.seawall.soak.Event.Read;
import io.seawall.soak.Event.Sample;
import io.seawall.soak.Event.Write;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Holds the events of one round against the promises. */
final class Checker {
  /** The default {@code maxWait}, less the tick of the clock that measures it. */
  private static final long MAX_WAIT = 4_900 * Time.MILLI;

  final History history = new History();

  private final Promises promises;
  private final Map<Integer, Recovery> recoveries = new HashMap<>();
  private final Map<Integer, Sample> lastSamples = new HashMap<>();
  private final Tally tally;
  private final Story story;
  private List<Event> waiting = new ArrayList<>();

  /** Times are printed as seconds since {@code origin}. */
  Checker(Topology topology, Tally tally, long origin) {
    promises = new Promises(history, topology);
    this.tally = tally;
    story = new Story(history, origin);
  }

  /** Takes each node's events in the order in which it recorded them. */
  void add(Event event) {
    if (event instanceof Write write) {
      history.add(write);
      return;
    }
    if (event instanceof Sample sample) {
      history.of(sample.node()).add(sample);
    }
    waiting.add(event);
  }

  /** Judges what ended before this time, up to which the history must hold every fault. */
  void judgeUntil(long time) {
    long until = Math.min(time, history.completeUntil());
    List<Event> later = new ArrayList<>();
    for (Event event : waiting) {
      if (event.end() >= until) {
        later.add(event);
      } else if (event instanceof Read read) {
        judge(read);
      } else if (event instanceof Sample sample) {
        judge(sample);
      } else if (event instanceof Failure failure) {
        judge(failure);
      }
    }
    waiting = later;
  }

  private void judge(Read read) {
    tally.reads++;
    tally.filtered += read.origin() == Origin.REJECTED ? 1 : 0;
    Allowance granted = null;
    boolean older = false;
    for (Write write : history.writesOf(read.cache(), read.row()).descendingMap().values()) {
      if (read.start() < Promises.dueAt(write, read.node())) {
        continue;
      }
      boolean missed = read.version() < write.version();
      Allowance allowance = promises.allowance(write, read);
      if (missed && allowance == null) {
        tally.violation(kindOf(write, read), () -> story.of(write, read));
        return;
      }
      // The newest write that is due says whether the read was held to the tight bound.
      granted = older ? granted : allowance;
      older |= missed;
      if (!missed) {
        break;
      }
    }
    if (granted != null) {
      tally.allowed(granted, older);
    }
  }

  private static String kindOf(Write write, Read read) {
    if (read.origin() == Origin.REJECTED) {
      return "the filter rejected an announced row";
    }
    if (read.start() < Promises.dueAfterReturn(write, read.node())) {
      return "old value after an unfinished write (%s cache)".formatted(read.cache());
    }
    String where = write.node() == read.node() ? "the writing node" : "another node";
    return "old value on %s (%s cache)".formatted(where, read.cache());
  }

  private void judge(Sample sample) {
    Sample before = lastSamples.put(sample.node(), sample);
    tally.calls += sample.calls() - (before == null ? 0 : before.calls());
    tally.peakLoads = Math.max(tally.peakLoads, sample.peakLoads());
    if (sample.peakLoads() > Math.max(Node.LOAD_LIMIT, before == null ? 0 : before.peakLoads())) {
      String text = "ran %d loads at once".formatted(sample.peakLoads());
      tally.violation("too many loads", () -> story.of(sample, text));
    }
    String complaint =
        recoveries
            .computeIfAbsent(sample.node(), node -> new Recovery(history.disturbances))
            .check(sample);
    if (complaint != null) {
      tally.violation("no recovery", () -> story.of(sample, complaint));
    }
  }

  /**
   * No loader fails and few callers wait, so only a full heap or a wait of {@code maxWait} may end
   * in an error.
   */
  private void judge(Failure failure) {
    if (history.lacksHeap(failure.node(), failure.end())) {
      tally.heapErrors++;
    } else if (failure.gaveUpWaiting() && failure.end() - failure.start() >= MAX_WAIT) {
      tally.rejections++;
    } else {
      tally.violation("error", () -> story.of(failure, failure.text()));
    }
  }
}
