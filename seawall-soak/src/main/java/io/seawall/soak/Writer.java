package io.seawall.soak;

import io.seawall.GuardedCache;
import io.seawall.soak.Event.Verb;
import io.seawall.soak.Event.Write;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Commits new versions of rows, tells their cache in every way there is, and records when. */
final class Writer {
  private static final List<Subject> SUBJECTS = List.of(Subject.values());

  private final Node node;
  private final Random random;

  Writer(Node node, Random random) {
    this.node = node;
    this.random = random;
  }

  void step() {
    Subject subject = SUBJECTS.get(random.nextInt(SUBJECTS.size()));
    GuardedCache<Integer, Database.Row> cache = node.cache(subject);
    int draw = random.nextInt(1_000);
    if (draw == 0) {
      Map<Integer, Long> versions = commit(subject, 30);
      tell(subject, Verb.CLEAR, versions, cache::clear);
    } else if (draw < 100) {
      Map<Integer, Long> versions = commit(subject, 5);
      tell(subject, Verb.INVALIDATE_ALL, versions, () -> cache.invalidateAll(versions.keySet()));
    } else if (draw < 300) {
      commit(subject, 1).forEach((row, version) -> put(subject, row, version));
    } else {
      Map<Integer, Long> versions = commit(subject, 1);
      tell(subject, Verb.INVALIDATE, versions, () -> versions.keySet().forEach(cache::invalidate));
    }
    Time.sleep(random.nextLong(60 * Time.MILLI));
  }

  private Map<Integer, Long> commit(Subject table, int rows) {
    Map<Integer, Long> versions = new HashMap<>();
    for (int i = 0; i < rows; i++) {
      versions.computeIfAbsent(
          node.database.pick(table, random), row -> node.database.commit(table, row));
    }
    return versions;
  }

  private void put(Subject subject, int row, long version) {
    if (random.nextInt(10) == 0) {
      // Lets a later commit's write reach Redis first.
      Time.sleep(random.nextLong(100 * Time.MILLI));
    }
    node.recorder.record(
        new Write(node.id, Time.now(), Time.NEVER, subject, row, version, Verb.PUT, false));
    Database.Row value = Database.at(subject, row, version);
    tell(subject, Verb.PUT, Map.of(row, version), () -> node.cache(subject).put(row, value));
  }

  private void tell(Subject subject, Verb verb, Map<Integer, Long> versions, Runnable call) {
    long start = Time.now();
    call.run();
    long end = Time.now();
    boolean up = node.isUp();
    node.calls.increment();
    versions.forEach(
        (row, version) ->
            node.recorder.record(new Write(node.id, start, end, subject, row, version, verb, up)));
  }
}
