package io.seawall.benchmarks.jmh;

import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.report.Validity;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The keys of the filter benchmarks. Rows have the ids from 0 up, and absent keys lie beyond. */
final class Rejections {
  /** Enough to touch most of a million-key filter's cache lines. */
  static final int TIMED_KEYS = 32_768;

  private Rejections() {}

  static Stream<String> present(long rows) {
    return LongStream.range(0, rows).mapToObj(Catalogue::key);
  }

  static List<String> absent(long from, int count) {
    return LongStream.range(from, from + count)
        .mapToObj(n -> Catalogue.key(Catalogue.FIRST_ABSENT + n))
        .toList();
  }

  /** Absent keys, enough to leave the timed ones when a filter's false positives are dropped. */
  static List<String> candidates() {
    return absent(0, 2 * TIMED_KEYS);
  }

  /** A bare filter's probe, on absent keys that it rejects. */
  static Workload ofProbe(Predicate<String> mightContain, List<String> rejected) {
    Validity.verify(present(100).allMatch(mightContain), "the filter holds the rows");
    return new Workload(rejected, key -> mightContain.test(key) ? key : null, false);
  }
}
