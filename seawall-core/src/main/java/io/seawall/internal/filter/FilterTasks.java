package io.seawall.internal.filter;

import io.seawall.internal.time.NodeClock;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The long-running tasks of a filter: scanning, publishing and fetching. Each blocks a background
 * thread.
 */
final class FilterTasks {
  /** Room to grow, for a source that has outgrown {@code expectedKeys}. */
  private static final double HEADROOM = 1.25;

  final LongAdder scans = new LongAdder();
  private final FilterRules rules;
  private final long sourceLag;
  private final NodeClock clock;
  private final FilterState state;
  private final AtomicLong steps = new AtomicLong();

  FilterTasks(FilterRules rules, long sourceLag, NodeClock clock, FilterState state) {
    this.rules = rules;
    this.sourceLag = sourceLag;
    this.clock = clock;
    this.state = state;
  }

  /**
   * Builds a filter from the source and activates it. A row is in it because its write came after
   * the build began, or because the source had caught up with that write before the scan.
   *
   * @throws CancellationException if writes were missed meanwhile
   */
  FilterVersion scan(long knownKeys, @Nullable ChangeFeed feed) {
    BlockedBloomFilter bits = new BlockedBloomFilter(sizeFor(knownKeys));
    long lagWindowEnd = state.beginBuild(bits) + sourceLag;
    try {
      long generation = feed == null ? 0 : feed.generation();
      while (clock.now() <= lagWindowEnd) {
        checkNotCancelled(bits);
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
      }
      scans.increment();
      long startedAt = clock.now();
      long[] count = {0};
      try (LongStream fingerprints = rules.scan().get()) {
        fingerprints
            .sequential()
            .forEach(
                fingerprint -> {
                  checkNotCancelled(bits);
                  bits.add(fingerprint);
                  count[0]++;
                });
      }
      FilterVersion version =
          new FilterVersion(
              bits, generation, clock.toRedis(startedAt), clock.now() - startedAt, count[0]);
      checkNotCancelled(bits);
      state.activate(version);
      return version;
    } finally {
      state.endBuild(bits);
    }
  }

  /** The position is read before the bits, so that they hold at least the writes up to it. */
  @Nullable Manifest publish(FilterVersion version, FilterSharing sharing) {
    Manifest manifest = version.manifest(clock.toRedis(clock.now()), sharing.feed().position());
    for (int index = 0; index < version.bits.segments(); index++) {
      sharing.store().putSegment(index, manifest.segmentOf(version.bits, index));
    }
    return state.active() == version ? manifest : null;
  }

  /**
   * Downloads and activates a published filter. False if its segments, or the log records since
   * then, are gone.
   */
  boolean fetch(Manifest manifest, FilterSharing sharing) {
    BlockedBloomFilter bits = new BlockedBloomFilter(manifest.size());
    state.beginBuild(bits);
    try {
      // The log goes first, because it is trimmed while the segments are downloaded.
      if (manifest.generation() != sharing.feed().generation()
          || !sharing.feed().replay(manifest.position(), bits::add).join()) {
        return false;
      }
      for (int index = 0; index < bits.segments(); index++) {
        checkNotCancelled(bits);
        if (!manifest.merge(sharing.store().segment(index), bits, index)) {
          return false;
        }
      }
      state.activate(
          new FilterVersion(
              bits,
              manifest.generation(),
              manifest.scannedAt(),
              manifest.scanMillis(),
              manifest.keys()));
      return true;
    } finally {
      state.endBuild(bits);
    }
  }

  private FilterSize sizeFor(long knownKeys) {
    long keys =
        knownKeys > rules.expectedKeys() ? (long) (knownKeys * HEADROOM) : rules.expectedKeys();
    FilterSize grown = FilterSize.of(keys, rules.rate());
    return grown.fitsInMemory() ? grown : FilterSize.of(rules.expectedKeys(), rules.rate());
  }

  /** Changes as long as a task makes progress. */
  long progress() {
    return steps.get();
  }

  /** Whether a filter for this many keys would be larger than this version. */
  boolean wouldGrow(FilterVersion version) {
    return sizeFor(version.keys()).blocks() > version.bits.size.blocks();
  }

  private void checkNotCancelled(BlockedBloomFilter bits) {
    steps.setOpaque(steps.getPlain() + 1);
    if (!state.isBuilding(bits)) {
      throw new CancellationException();
    }
  }
}
