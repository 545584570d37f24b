package io.seawall.soak;

import io.seawall.soak.Event.Sample;
import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** What one node's samples prove about it. A time that they do not prove is {@link Time#NEVER}. */
final class Timeline {
  static final long SAMPLE_INTERVAL = 10 * Time.MILLI;

  /** Samples this far apart show that the process was not running. */
  private static final long STALL = 100 * Time.MILLI;

  private final NavigableMap<Long, Sample> samples = new TreeMap<>();

  /** From a time, to the time by which all writes that had returned before it were in Redis. */
  private final NavigableMap<Long, Long> sent = new TreeMap<>();

  /** From a time, to the time by which the node had heard all that the log held then. */
  private final NavigableMap<Long, Long> heard = new TreeMap<>();

  private final NavigableMap<Long, Long> stalls = new TreeMap<>();
  private final NavigableMap<Long, Long> outages = new TreeMap<>();
  private boolean ended;

  void add(Sample sample) {
    Sample before = samples.isEmpty() ? sample : samples.lastEntry().getValue();
    samples.put(sample.start(), sample);
    if (sample.end() - before.start() > STALL) {
      stalls.put(before.start(), sample.end());
    }
    if (!sample.up() || !before.up()) {
      outages.put(before.start(), sample.end());
    }
    if (sample.up() && sample.unsent() == 0) {
      sent.put(sample.start(), sample.end());
    }
    // The lag is in whole milliseconds.
    long heardUpTo = sample.start() - sample.logLag() - Time.MILLI;
    if (heard.isEmpty() || heardUpTo > heard.lastKey()) {
      heard.put(heardUpTo, sample.end());
    }
  }

  void end() {
    ended = true;
  }

  boolean hasEnded() {
    return ended;
  }

  /** All that the node recorded before this time has arrived. */
  long completeUntil() {
    return ended ? Time.NEVER : samples.isEmpty() ? Long.MIN_VALUE : samples.lastKey();
  }

  Collection<Sample> samples(long from, long to) {
    return samples.subMap(from, true, to, true).values();
  }

  long sentAllBefore(long time) {
    return firstFrom(sent, time);
  }

  long heardAllBefore(long time) {
    return firstFrom(heard, time);
  }

  /** When the node had reached Redis anew after this time, and owed it nothing. */
  long recoveredAfter(long time) {
    return sentAllBefore(heardAllBefore(time));
  }

  /** Before its first sample and after its last, a node counts as stalled. */
  boolean stalled(long from, long to) {
    return samples.floorKey(from) == null || samples.lastKey() < to || overlaps(stalls, from, to);
  }

  boolean lostRedis(long from, long to) {
    return overlaps(outages, from, to);
  }

  private static long firstFrom(NavigableMap<Long, Long> times, long time) {
    Map.Entry<Long, Long> first = times.ceilingEntry(time);
    return first == null ? Time.NEVER : first.getValue();
  }

  private static boolean overlaps(NavigableMap<Long, Long> spans, long from, long to) {
    Map.Entry<Long, Long> last = spans.floorEntry(to);
    return last != null && last.getValue() >= from;
  }
}
