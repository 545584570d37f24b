package io.seawall.benchmarks.jmh;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Guava's Bloom filter, with no cache around it. */
final class GuavaSetUps {
  private GuavaSetUps() {}

  static Workload filter(long rows, double rate) {
    BloomFilter<CharSequence> filter =
        BloomFilter.create(Funnels.stringFunnel(StandardCharsets.UTF_8), rows, rate);
    Rejections.present(rows).forEach(filter::put);
    List<String> rejected =
        Rejections.candidates().stream()
            .filter(key -> !filter.mightContain(key))
            .limit(Rejections.TIMED_KEYS)
            .toList();
    return Rejections.ofProbe(filter::mightContain, rejected);
  }
}
