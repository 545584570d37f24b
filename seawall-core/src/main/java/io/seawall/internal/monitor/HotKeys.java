package io.seawall.internal.monitor;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One cache's most read keys, in which a read counts less the older it is. */
public final class HotKeys {
  private static final int KEPT = 100;
  private static final int LATEST_KEPT = 10;
  private static final double DECAY_SECONDS = 60;

  /** A key whose count has decayed below this is dropped. */
  private static final double MIN_READS = 0.5;

  /** A key, by its identity in the local tier. */
  public record Rate(Object key, double perSecond) {}

  public final HotKeySketch sample = new HotKeySketch();

  /** The time in which the ranked reads came, which decays as they do. */
  private double seconds;

  private volatile List<Rate> ranking = List.of();
  private volatile List<Rate> latest = List.of();

  /** The hottest first. */
  public List<Rate> ranking() {
    return ranking;
  }

  /** The hottest of the last window alone. */
  List<Rate> latest() {
    return latest;
  }

  /** Merges a window's sample into the ranking, and gives the hottest key of that window alone. */
  public @Nullable Rate endWindow(StatsDelta window) {
    Map<Object, Double> merged = sample.drain();
    merged.replaceAll((key, share) -> share * window.admittedReads());
    latest = top(merged, LATEST_KEPT, window.seconds());

    double decay = Math.exp(-window.seconds() / DECAY_SECONDS);
    ranking.forEach(
        rate -> merged.merge(rate.key(), rate.perSecond() * seconds * decay, Double::sum));
    seconds = seconds * decay + window.seconds();
    ranking = top(merged, KEPT, seconds);
    return latest.isEmpty() ? null : latest.get(0);
  }

  /** The keys with the highest counts in that many seconds, the highest first. */
  static List<Rate> top(Map<Object, Double> counts, int keys, double seconds) {
    return counts.entrySet().stream()
        .filter(key -> key.getValue() >= MIN_READS)
        .sorted(Map.Entry.<Object, Double>comparingByValue().reversed())
        .limit(keys)
        .map(key -> new Rate(key.getKey(), key.getValue() / seconds))
        .toList();
  }
}
