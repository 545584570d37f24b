package io.seawall.internal.load;

import io.seawall.Origin;
import io.seawall.internal.entry.Dependencies;
import io.seawall.internal.entry.EncodedEntry;
import io.seawall.internal.entry.Entry;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.entry.InvalidationListener;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.LogPosition;
import io.seawall.internal.load.Result.Found;
import io.seawall.internal.local.LocalTier;
import io.seawall.internal.store.SharedStore;
import io.seawall.internal.store.StoredValue;
import io.seawall.internal.time.NodeClock;
import io.seawall.internal.value.ValueComparison;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the writes that one cache was never told of. When a load replaces a value that was loaded
 * too, and never invalidated, the two should be the same.
 *
 * <p>A difference is only suspected at first, because a write is announced after its commit:
 *
 * <pre>
 * writer   commits row 2 ................................ invalidates
 * reader                  reloads, finds row 2 for row 1
 * </pre>
 *
 * It must listen to invalidations after {@link SingleFlight} does. One that comes while a
 * difference is being recorded then either removes it, or has already invalidated its flight.
 */
public final class UnannouncedWrites<V> implements InvalidationListener {
  /** How long after the lag window an announcement is still in time. */
  private static final long GRACE_MILLIS = 10_000;

  private static final int MAX_SUSPECTED = 10_000;

  /** A put's time is taken on its node, and its lag window's end in Redis. */
  private static final long CLOCK_ERROR_MILLIS = 50;

  /** A difference that waits for its announcement: of its key, or of a tag of either value. */
  private record Suspect(long deadline, List<Dependencies> dependencies) {
    boolean wasAnnounced() {
      return dependencies.stream().anyMatch(Dependencies::areBroken);
    }
  }

  private final LocalTier<V> local;
  private final SharedStore store;
  private final long sourceLag;
  private final NodeClock clock;
  private final Map<Long, Suspect> suspects = new ConcurrentHashMap<>();
  private final LongAdder unchanged = new LongAdder();
  private final LongAdder changed = new LongAdder();
  private final LongAdder droppedByDependency = new LongAdder();

  /** Entries from before this time may have been written: by a clear, or in a gap in the log. */
  private volatile long unknownUpTo = Lifetime.NEVER;

  public UnannouncedWrites(LocalTier<V> local, SharedStore store, long sourceLag, NodeClock clock) {
    this.local = local;
    this.store = store;
    this.sourceLag = sourceLag;
    this.clock = clock;
  }

  /**
   * Compares a loaded value with the one that it replaces.
   *
   * @param lagWindowEnd that of the key's last known write
   * @return the new entry, marked if the next load may be compared with it
   */
  Entry<V> onLoad(KeyRead<?, V> read, EncodedEntry<V> loaded, long lagWindowEnd, Flight<V> flight) {
    Entry<V> entry = loaded.entry();
    // A value without an encoding may be a lazy proxy, and reading that would be a query.
    if (loaded.bytes() == null && !entry.absent()) {
      return entry;
    }
    if (local.holdsBroken(read.key().identity(), unknownUpTo)) {
      droppedByDependency.increment();
    }
    Entry<V> old = replacedEntry(read);
    if (old != null && isFromSettledSource(old, lagWindowEnd) && isLogCurrent()) {

      compare(read, old, loaded, flight);
    }
    return isFromSettledSource(entry, lagWindowEnd) ? entry.asComparable() : entry;
  }

  @Override
  public void onInvalidation(Invalidation invalidation) {
    if (invalidation instanceof Invalidation.All) {
      unknownUpTo = clock.now();
    }
    if (invalidation instanceof Invalidation.Key key) {
      suspects.remove(key.fingerprint());
    } else {
      suspects.keySet().removeIf(invalidation::covers);
    }
  }

  /** Counts the differences that were not announced in time. Call it about once a second. */
  public void confirm() {
    if (!isLogCurrent()) {
      // Their announcements may be held up by the same fault.
      suspects.clear();
    }
    long now = clock.now();
    suspects.forEach(
        (key, suspect) -> {
          if (now >= suspect.deadline()
              && suspects.remove(key, suspect)
              && !suspect.wasAnnounced()) {
            changed.increment();
          }
        });
  }

  /** The reloads that found the value which they replaced. */
  public long unchanged() {
    return unchanged.sum();
  }

  /** The reloads that found another, of which the cache was never told. */
  public long changed() {
    return changed.sum();
  }

  /** The loads that followed a write of a tag or a dependency, which is no write of this cache. */
  public long droppedByDependency() {
    return droppedByDependency.sum();
  }

  private void compare(KeyRead<?, V> read, Entry<V> old, EncodedEntry<V> loaded, Flight<V> flight) {
    if (hasSameBytes(read.stored().value(), loaded.bytes())
        || !ValueComparison.differ(old.valueForCaller(), loaded.entry().valueForCaller())) {
      unchanged.increment();
    } else {
      suspect(
          flight,
          Stream.of(old, loaded.entry())
              .flatMap(entry -> Stream.ofNullable(entry.dependencies()))
              .toList());
    }
  }

  /** In the store, a put is known by its lag window. On this node it lacks the mark. */
  private @Nullable Entry<V> replacedEntry(KeyRead<?, V> read) {
    Found<V> stale = read.staleValue();
    if (stale != null && stale.origin() == Origin.REDIS) {
      return stale.entry();
    }
    Entry<V> held = read.stored().value() == null ? local.find(read.key().identity()) : null;
    return held != null && held.isComparable() ? held : null;
  }

  /** Not so for a put, nor for a load that may have read a replica which lagged. */
  private boolean isFromSettledSource(Entry<V> entry, long lagWindowEnd) {
    Lifetime lifetime = entry.lifetime();
    return !lifetime.skipsRefresh()
        && lifetime.storedAt() > Math.max(lagWindowEnd + CLOCK_ERROR_MILLIS, unknownUpTo);
  }

  private boolean isLogCurrent() {
    return store.logLag() < LogPosition.MAX_LAG_MILLIS;
  }

  private static boolean hasSameBytes(@Nullable StoredValue stored, byte @Nullable [] loaded) {
    return stored != null
        && !stored.absent()
        && loaded != null
        && stored.bytes().equals(ByteBuffer.wrap(loaded));
  }

  private void suspect(Flight<V> flight, List<Dependencies> dependencies) {
    if (suspects.size() < MAX_SUSPECTED) {
      suspects.putIfAbsent(
          flight.key.fingerprint(),
          new Suspect(clock.now() + sourceLag + GRACE_MILLIS, dependencies));
    }
    if (!flight.isValid()) {
      suspects.remove(flight.key.fingerprint());
    }
  }
}
