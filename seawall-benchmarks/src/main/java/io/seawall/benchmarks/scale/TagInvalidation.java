package io.seawall.benchmarks.scale;

import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.client.Product;
import io.seawall.benchmarks.client.SeawallClient;
import io.seawall.benchmarks.client.Site;
import io.seawall.benchmarks.report.Contender;
import io.seawall.benchmarks.report.Contest;
import io.seawall.benchmarks.report.Metric;
import io.seawall.benchmarks.report.Outcome;
import io.seawall.benchmarks.report.Results;
import io.seawall.benchmarks.report.Target;
import io.seawall.benchmarks.report.Validity;
import io.seawall.lab.RedisServer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Times {@code invalidateTag} on few entries and on many. Only the first call finds anything to
 * drop, so a turn fills a new Redis and times one call.
 */
public final class TagInvalidation {
  private record Entries(int count) implements Contender {
    @Override
    public String name() {
      return String.format(Locale.ROOT, "Seawall, %,d entries", count);
    }
  }

  private static final String TAG = "brand:acme";
  private static final int BATCH = 1_000;
  private static final int WARM_UP_CALLS = 1_000;

  private final AtomicLong loaded = new AtomicLong();
  private final Seawall node;
  private final GuardedCache<String, Product> cache;

  private TagInvalidation(Site site) {
    node = SeawallClient.node(site);
    cache =
        SeawallClient.builder(node, Catalogue.CACHE, Product.class)
            .tags((key, row) -> List.of(TAG))
            .build(
                keys -> {
                  loaded.addAndGet(keys.size());
                  return keys.stream().collect(Collectors.toMap(key -> key, Catalogue::product));
                },
                BATCH);
  }

  public static Outcome run(int entries, int rounds) {
    Entries few = new Entries(10);
    Entries many = new Entries(entries);
    Contest<Entries> contest =
        new Contest<>(
            "invalidate-tag",
            "One invalidateTag",
            List.of(Metric.TIME),
            List.of(few, many),
            // The bound of the scale suite. A cost for each entry would show as thousands.
            List.of(Target.of("Time", many, Metric.TIME).against(few).atMost(2)));
    Results results = new Results();
    for (Entries turn : contest.turns(rounds)) {
      try (RedisServer redis = RedisServer.start();
          Site site = new Site(List.of(redis.uri()))) {
        results.add(turn, Map.of(Metric.TIME, new TagInvalidation(site).micros(turn.count())));
      }
    }
    return Outcome.of(contest, results);
  }

  private double micros(int entries) {
    for (int first = 0; first < entries; first += BATCH) {
      long end = Math.min(entries, first + BATCH);
      cache.getAll(LongStream.range(first, end).mapToObj(Catalogue::key).toList());
    }
    // These also outlast the last fills, for which no caller waits.
    for (int n = 0; n < WARM_UP_CALLS; n++) {
      node.invalidateTag("unused");
    }
    List<String> ends = List.of(Catalogue.key(0), Catalogue.key(entries - 1));
    Validity.verify(loadsOf(ends) == 0, "the entries are cached");
    long start = System.nanoTime();
    boolean acknowledged = node.invalidateTag(TAG);
    long nanos = System.nanoTime() - start;
    Validity.verify(acknowledged && loadsOf(ends) == ends.size(), "the tag drops its entries");
    return nanos / 1e3;
  }

  private long loadsOf(List<String> keys) {
    long before = loaded.get();
    cache.getAll(keys);
    return loaded.get() - before;
  }
}
