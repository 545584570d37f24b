package io.seawall.internal.monitor;

import io.seawall.CacheStats;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.internal.concurrent.ThreadCellCounter;
import io.seawall.internal.event.CacheListener;
import io.seawall.internal.event.CacheListener.Event;
import io.seawall.internal.time.NodeClock;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;

/**
 * Records one cache's totals, hot keys and large values. {@link CacheStats} explains each total.
 */
public final class StatsRecorder implements CacheListener {
  final HotKeys hotKeys = new HotKeys();
  final HotKeySketch missedKeys = new HotKeySketch();
  final LongAdder endedLoads = new LongAdder();
  final LargeValues largeValues;
  private final HotKeySketch sketch = hotKeys.sample;
  private final ThreadCellCounter localHits = new ThreadCellCounter();
  private final ThreadCellCounter redisHits = new ThreadCellCounter();
  private final LongAdder misses = new LongAdder();
  private final LongAdder invalidKeys = new LongAdder();
  private final LongAdder loads = new LongAdder();
  private final LongAdder loadedKeys = new LongAdder();
  private final LongAdder loadNanos = new LongAdder();
  private final LongAdder staleAnswers = new LongAdder();
  private final LongAdder fallbackAnswers = new LongAdder();
  private final LongAdder[] events =
      Stream.generate(LongAdder::new).limit(Event.values().length).toArray(LongAdder[]::new);

  public StatsRecorder(NodeClock clock) {
    largeValues = new LargeValues(clock);
  }

  @Override
  public void onLocalHit(Object identity, boolean absent) {
    sketch.note(identity, localHits.increment());
  }

  @Override
  public void onRejectedKey(boolean invalid) {
    if (invalid) {
      invalidKeys.increment();
    }
  }

  @Override
  public void onHit(Object identity, Origin origin) {
    sketch.note(identity, (origin == Origin.REDIS ? redisHits : localHits).increment());
  }

  @Override
  public void onMiss(Object identity) {
    sketch.note(identity);
    missedKeys.note(identity);
    misses.increment();
  }

  @Override
  public void onAnswer(Lookup<?> answer) {
    if (answer.stale()) {
      staleAnswers.increment();
    } else if (answer.fallback()) {
      fallbackAnswers.increment();
    }
  }

  @Override
  public void onLoadStart(int keys) {
    loads.increment();
    loadedKeys.add(keys);
  }

  @Override
  public void onLoadEnd(long nanos) {
    loadNanos.add(nanos);
    endedLoads.increment();
  }

  @Override
  public void onValue(Object identity, int bytes) {
    largeValues.note(identity, bytes);
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // The index is never stored.
  public void on(Event event) {
    events[event.ordinal()].increment();
  }

  public CacheStats snapshot(int localEntries, int flights, long absentMarkers) {
    return new CacheStats(
        localHits.sum(),
        redisHits.sum(),
        misses.sum(),
        invalidKeys.sum(),
        loads.sum(),
        loadedKeys.sum(),
        count(Event.ABSENT_KEY),
        loadNanos.sum(),
        count(Event.LOAD_FAILURE),
        count(Event.LOAD_TIMEOUT),
        count(Event.LOAD_REJECTION),
        count(Event.REFRESH),
        count(Event.WAIT),
        count(Event.LEASE_WAIT),
        staleAnswers.sum(),
        fallbackAnswers.sum(),
        count(Event.UNREADABLE_ENTRY),
        count(Event.UNSTORABLE_VALUE),
        count(Event.WRITE),
        localEntries,
        flights,
        absentMarkers,
        count(Event.EVICTION));
  }

  @SuppressWarnings("EnumOrdinal")
  private long count(Event event) {
    return events[event.ordinal()].sum();
  }
}
