package io.seawall.internal.monitor;

import io.seawall.internal.time.NodeClock;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The largest values that one cache has stored or fetched in the last hour. */
public final class LargeValues {
  private static final int KEPT = 10;
  private static final long MEMORY_MILLIS = 60 * 60 * 1000;

  /** A value, by its key's identity in the local tier. */
  public record Size(Object key, int bytes) {}

  private record Sighting(Size size, long at) {}

  private final Map<Object, Sighting> sightings = new ConcurrentHashMap<>();
  private final NodeClock clock;

  /** The smallest size in a full list. */
  private volatile int floor;

  public LargeValues(NodeClock clock) {
    this.clock = clock;
  }

  /** Takes no lock unless there is news. */
  public void note(Object key, int bytes) {
    Sighting known = sightings.get(key);
    boolean news =
        known == null
            ? bytes > floor
            : known.size.bytes != bytes || clock.coarse() - known.at > StatsDelta.MILLIS;
    if (news) {
      add(new Size(key, bytes));
    }
  }

  /** The largest first. */
  public synchronized List<Size> ranking() {
    if (sightings.values().removeIf(sighting -> clock.coarse() - sighting.at > MEMORY_MILLIS)) {
      floor = 0;
    }
    return largestFirst();
  }

  private synchronized void add(Size size) {
    sightings.put(size.key, new Sighting(size, clock.coarse()));
    List<Size> kept = largestFirst();
    sightings.values().removeIf(sighting -> !kept.contains(sighting.size));
    floor = kept.size() < KEPT ? 0 : kept.get(KEPT - 1).bytes;
  }

  private List<Size> largestFirst() {
    return sightings.values().stream()
        .map(Sighting::size)
        .filter(size -> size.bytes > 0)
        .sorted(Comparator.comparingInt(Size::bytes).reversed())
        .limit(KEPT)
        .toList();
  }
}
