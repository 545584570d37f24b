package io.seawall.internal.monitor;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One cache's most read keys, in which a read counts less the older it is. */
public final class HotKeys {
  private static final int KEPT = 100;
  private static final double MEMORY_SECONDS = 60;

  /** A key that has faded to less than this is forgotten. */
  private static final double FEWEST_READS = 0.5;

  /** A key, by its identity in the local tier. */
  public record Rate(Object key, double perSecond) {}

  public final HotKeySketch sample = new HotKeySketch();

  /** The time in which the ranked reads came, which fades as they do. */
  private double seconds;

  private volatile List<Rate> ranking = List.of();

  /** The hottest first. */
  public List<Rate> ranking() {
    return ranking;
  }

  /** Takes a window's sample into the ranking, and gives the hottest key of that window alone. */
  public @Nullable Rate endWindow(StatsDelta window) {
    Map<Object, Double> merged = sample.drain();
    merged.replaceAll((key, share) -> share * window.admittedReads());
    Rate hottest =
        merged.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(key -> new Rate(key.getKey(), key.getValue() / window.seconds()))
            .orElse(null);

    double fading = Math.exp(-window.seconds() / MEMORY_SECONDS);
    ranking.forEach(
        rate -> merged.merge(rate.key(), rate.perSecond() * seconds * fading, Double::sum));
    seconds = seconds * fading + window.seconds();
    ranking =
        merged.entrySet().stream()
            .filter(key -> key.getValue() >= FEWEST_READS)
            .sorted(Map.Entry.<Object, Double>comparingByValue().reversed())
            .limit(KEPT)
            .map(key -> new Rate(key.getKey(), key.getValue() / seconds))
            .toList();
    return hottest;
  }
}
