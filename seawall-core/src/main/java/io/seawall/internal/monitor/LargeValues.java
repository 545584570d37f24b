package io.seawall.internal.monitor;

import io.seawall.internal.time.NodeClock;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The largest values that one cache has stored or fetched in the last hour. */
public final class LargeValues {
  private static final int KEPT = 10;
  private static final long RETENTION_MILLIS = 60 * 60 * 1000;

  /** A value, by its key's identity in the local tier. */
  public record Size(Object key, int bytes) {}

  private record Sample(Size size, long at) {}

  private final Map<Object, Sample> samples = new ConcurrentHashMap<>();
  private final NodeClock clock;

  /** The smallest size in a full list. */
  private volatile int floor;

  public LargeValues(NodeClock clock) {
    this.clock = clock;
  }

  /** Takes no lock unless the ranking needs an update. */
  public void note(Object key, int bytes) {
    Sample known = samples.get(key);
    boolean changed =
        known == null
            ? bytes > floor
            : known.size.bytes != bytes || clock.now() - known.at > StatsDelta.MILLIS;
    if (changed) {
      add(new Size(key, bytes));
    }
  }

  /** The largest first. */
  public synchronized List<Size> ranking() {
    if (samples.values().removeIf(sample -> clock.now() - sample.at > RETENTION_MILLIS)) {
      floor = 0;
    }
    return largestFirst();
  }

  private synchronized void add(Size size) {
    samples.put(size.key, new Sample(size, clock.now()));
    List<Size> kept = largestFirst();
    samples.values().removeIf(sample -> !kept.contains(sample.size));
    floor = kept.size() < KEPT ? 0 : kept.get(KEPT - 1).bytes;
  }

  private List<Size> largestFirst() {
    return samples.values().stream()
        .map(Sample::size)
        .filter(size -> size.bytes > 0)
        .sorted(Comparator.comparingInt(Size::bytes).reversed())
        .limit(KEPT)
        .toList();
  }
}
