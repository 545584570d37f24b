package io.seawall.soak;

import io.seawall.lab.RedisServer;
import io.seawall.soak.Event.Failure;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.Random;
import java.util.stream.Stream;

/** A fresh topology and fleet, taken through faults with calm spells between them. */
final class Round {
  /** Long enough for a lost write to show once the allowances have closed. */
  private static final long CALM = 4 * Time.SECOND;

  /** However busy the machine is. */
  private static final long PATIENCE = 60 * Time.SECOND;

  private final Site site;
  private final Fleet fleet;
  private final Random random;
  private final Tally tally;
  private final PrintWriter out;
  private final long origin = Time.now();
  private final Checker checker;
  private final Queue<Fault> deck = new ArrayDeque<>();

  private Round(
      Topology topology, Site site, Fleet fleet, Random random, Tally tally, PrintWriter out) {
    this.site = site;
    this.fleet = fleet;
    this.random = random;
    this.tally = tally;
    this.out = out;
    checker = new Checker(topology, tally, origin);
  }

  /** The settings that all rounds of a run share. No names stand for every fault. */
  record Plan(long length, boolean intents, List<String> faults) {}

  static void run(Topology topology, Plan plan, long seed, Tally tally, PrintWriter out)
      throws IOException {
    Random random = new Random(seed);
    tally.beginRound();
    try (Site site = topology.start();
        Fleet fleet = new Fleet(site, random.nextLong())) {
      List<Fault> chosen = plan.faults().stream().map(name -> faultNamed(name, site)).toList();
      fleet.start(plan.intents());
      new Round(topology, site, fleet, random, tally, out).play(plan.length(), chosen);
    }
  }

  private void play(long length, List<Fault> chosen) {
    long callsBefore = tally.calls;
    long end = origin + length;
    recover();
    do {
      Fault fault = nextFault(chosen);
      Scene scene = new Scene(site, fleet, random.nextLong());
      fault.action().accept(scene);
      note(scene.end(fault.name()));
      recover();
    } while (Time.now() + CALM < end);
    rest(end - Time.now());
    fleet.stop();
    fleet.report(checker);
    checker.judgeUntil(Time.NEVER);
    tally.unfinishedWrites += checker.history.unfinishedWrites();
    out.printf(Locale.ROOT, "  %,d operations%n", tally.calls - callsBefore);
  }

  /** A calm spell, which lasts until every node has been in good health. */
  private void recover() {
    long start = Time.now();
    rest(CALM);
    for (int place = 0; place < Fleet.SIZE; place++) {
      int node = fleet.at(place).id;
      while (checker.history.of(node).recoveredAfter(start) == Time.NEVER) {
        if (Time.now() - start > PATIENCE) {
          checker.add(new Failure(node, start, Time.now(), false, "it never recovered"));
          break;
        }
        rest(Time.SECOND / 4);
      }
    }
  }

  /** Every fault has its turn before any has a second, and the topology's own come first. */
  private Fault nextFault(List<Fault> chosen) {
    if (deck.isEmpty()) {
      deck.addAll(chosen);
    }
    if (deck.isEmpty()) {
      for (List<Fault> suit : List.of(site.faults(), Fault.common())) {
        List<Fault> shuffled = new ArrayList<>(suit);
        Collections.shuffle(shuffled, random);
        deck.addAll(shuffled);
      }
    }
    return deck.remove();
  }

  private static Fault faultNamed(String name, Site site) {
    List<Fault> faults = Stream.concat(site.faults().stream(), Fault.common().stream()).toList();
    return faults.stream()
        .filter(fault -> fault.name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> new Fault.Unknown(name, faults));
  }

  /**
   * Judges what came before. On a busy machine Redis may fail over meanwhile without being told.
   */
  private void rest(long length) {
    long start = Time.now();
    List<RedisServer> primaries = site.primaries();
    fleet.callRoll();
    fleet.report(checker);
    checker.judgeUntil(start);
    Time.sleep(start + length - Time.now());
    fleet.report(checker);
    if (!site.primaries().equals(primaries)) {
      long losesFrom = start - Scene.REPLICATION_LAG;
      note(
          new Disturbance(
              "unplanned failover",
              Disturbance.Kind.REDIS,
              Disturbance.ALL,
              start,
              Time.now(),
              losesFrom));
    }
  }

  private void note(Disturbance fault) {
    checker.history.disturbances.add(fault);
    tally.faults++;
    out.printf(
        "  %9s .. %9s  %s%n",
        Time.seconds(fault.start() - origin), Time.seconds(fault.end() - origin), fault.name());
  }
}
