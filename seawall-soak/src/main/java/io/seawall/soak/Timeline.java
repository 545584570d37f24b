package io.seawall.soak;

import io.seawall.soak.Event.Sample;
import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** What one node's samples prove about it. A time that they do not prove is {@link Time#NEVER}. */
final class Timeline {
  static final long SAMPLE_INTERVAL = 10 * Time.MILLI;

  private final NavigableMap<Long, Sample> samples = new TreeMap<>();

  /** From a time, to the time by which all writes that had returned before it were in Redis. */
  private final NavigableMap<Long, Long> sent = new TreeMap<>();

  /** From a time, to the time by which the node had heard all that the log held then. */
  private final NavigableMap<Long, Long> heard = new TreeMap<>();

  private final NavigableMap<Long, Long> outages = new TreeMap<>();
  private boolean ended;

  void add(Sample sample) {
    Sample before = samples.isEmpty() ? sample : samples.lastEntry().getValue();
    samples.put(sample.start(), sample);
    if (!before.up()) {
      outages.put(before.start(), sample.end());
    } else if (!sample.up()) {
      // A node that finds Redis down on waking was not cut off while it slept.
      outages.put(Math.max(before.start(), sample.start() - SAMPLE_INTERVAL), sample.end());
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

  /** The end of the last outage that the node had reported by this time. */
  long lostRedisUntil(long time) {
    Map.Entry<Long, Long> last = outages.floorEntry(time);
    return last == null ? Long.MIN_VALUE : last.getValue();
  }

  private static long firstFrom(NavigableMap<Long, Long> times, long time) {
    Map.Entry<Long, Long> first = times.ceilingEntry(time);
    return first == null ? Time.NEVER : first.getValue();
  }
}
