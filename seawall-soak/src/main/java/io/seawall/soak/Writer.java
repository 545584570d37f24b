package io.seawall.soak;

import static java.util.stream.Collectors.toSet;

import io.seawall.soak.Event.Verb;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** Chooses the rows, the way and the pace of each {@link Change}. */
final class Writer {
  private static final List<Subject> SUBJECTS = List.of(Subject.values());
  private static final List<Verb> WITH_INTENT =
      Stream.of(Verb.values()).filter(Verb::hasIntent).toList();

  /** Longer than any cache's {@code sourceLag}. */
  private static final long LONGEST_STALL = 7 * Time.SECOND;

  private final Node node;
  private final Random random;

  Writer(Node node, Random random) {
    this.node = node;
    this.random = random;
  }

  /** An ordinary write. One in ten is slow enough for a later one to reach Redis first. */
  void step() {
    Subject subject = any(SUBJECTS);
    int draw = random.nextInt(1_000);
    Verb verb =
        draw == 0
            ? Verb.CLEAR
            : draw < 100 ? Verb.PUT : draw < 400 ? Verb.INVALIDATE : any(WITH_INTENT);
    int count = verb == Verb.CLEAR ? 30 : verb != Verb.PUT && random.nextInt(10) == 0 ? 5 : 1;
    long stall = random.nextInt(10) == 0 ? random.nextLong(100 * Time.MILLI) : 0;
    make(subject, verb, pick(subject, count), stall);
    Time.sleep(random.nextLong(60 * Time.MILLI));
  }

  /** A put that other writes overtake by seconds. */
  void stalledStep() {
    Subject subject = any(SUBJECTS);
    Verb verb = random.nextBoolean() ? Verb.DATED_PUT : Verb.TRANSACTION;
    make(subject, verb, pick(subject, 5), random.nextLong(LONGEST_STALL));
  }

  /** A write without a pause after it, of a row that is cached. */
  void burstStep() {
    Subject subject = any(SUBJECTS);
    int row = Database.pickQuiet(random);
    node.cacheForReads(subject).get(row);
    make(subject, any(WITH_INTENT), Set.of(row), random.nextLong(200 * Time.MILLI));
  }

  private void make(Subject subject, Verb verb, Set<Integer> rows, long stall) {
    Verb allowed = verb.hasIntent() && !node.usesIntents ? Verb.INVALIDATE : verb;
    new Change(node, subject, allowed, rows, stall).make();
  }

  private Set<Integer> pick(Subject table, int count) {
    return Stream.generate(() -> node.database.pick(table, random)).limit(count).collect(toSet());
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
