package io.seawall.soak;

import io.seawall.GuardedCache;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.soak.Event.Call;
import io.seawall.soak.Event.Read;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads rows of one cache in every way there is, and records what it saw. */
final class Reader {
  /** One step in so many is followed by a pause, which leaves Redis a share of the processors. */
  private static final int BURST = 12;

  private final Node node;
  private final Subject subject;
  private final GuardedCache<Integer, Database.Row> cache;
  private final Random random;

  Reader(Node node, Subject subject, Random random) {
    this.node = node;
    this.subject = subject;
    this.random = random;
    cache = node.cacheForReads(subject);
  }

  /** With a local tier a row is read again and again, to see what the first read left there. */
  void step() {
    int row =
        random.nextInt(5) == 0 ? Database.pickQuiet(random) : node.database.pick(subject, random);
    for (int left = subject == Subject.STRICT ? 1 : 1 + random.nextInt(6); left > 0; left--) {
      read(row);
    }
    if (random.nextInt(BURST) == 0) {
      Time.sleep(2 * Time.MILLI);
    }
  }

  private void read(int row) {
    int draw = random.nextInt(40);
    long start = Time.now();
    if (draw == 0) {
      List<Integer> rows =
          Stream.generate(() -> node.database.pick(subject, random)).limit(6).distinct().toList();
      Map<Integer, Database.Row> found = cache.getAll(rows);
      rows.forEach(each -> saw(start, each, found.get(each), Call.GET_ALL, null));
    } else if (draw < 8) {
      saw(start, row, cache.getAsync(row).join(), Call.GET_ASYNC, null);
    } else if (draw < 24) {
      saw(start, row, cache.get(row), Call.GET, null);
    } else {
      Lookup<Database.Row> lookup = cache.lookup(row);
      saw(start, row, lookup.value(), Call.LOOKUP, lookup.origin());
    }
    node.calls.increment();
  }

  private void saw(
      long start, int row, Database.@Nullable Row value, Call call, @Nullable Origin origin) {
    long current = node.database.version(subject, row);
    long version = value == null ? subject.lastAbsent(row, current) : value.version();
    if (version < 0
        || version > current
        || !Objects.equals(value, Database.at(subject, row, version))) {
      throw new IllegalStateException(
          "%s of %s row %d returned %s, which it never was".formatted(call, subject, row, value));
    }
    node.recorder.record(new Read(node.id, start, Time.now(), subject, row, version, call, origin));
  }
}
