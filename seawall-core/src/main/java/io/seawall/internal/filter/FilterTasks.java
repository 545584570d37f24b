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
 * The long work on a filter: scanning, publishing and fetching. Each blocks a background thread.
 */
final class FilterTasks {
  /** Room to grow, for a source that has outgrown {@code expectedKeys}. */
  private static final double HEADROOM = 1.25;

  final LongAdder scans = new LongAdder();
  private final FilterRules rules;
  private final long sourceLag;
  private final NodeClock clock;
  private final FilterState holdings;
  private final AtomicLong steps = new AtomicLong();

  FilterTasks(FilterRules rules, long sourceLag, NodeClock clock, FilterState holdings) {
    this.rules = rules;
    this.sourceLag = sourceLag;
    this.clock = clock;
    this.holdings = holdings;
  }

  /**
   * Builds a filter from the source and puts it to use. A row is in it because its write came after
   * the assembly began, or because the source had caught up with that write before the scan.
   *
   * @throws CancellationException if writes were missed meanwhile
   */
  FilterVersion scan(long knownKeys, @Nullable ChangeFeed feed) {
    BlockedBloomFilter bits = new BlockedBloomFilter(geometryFor(knownKeys));
    long lagWindowEnd = holdings.beginAssembly(bits) + sourceLag;
    try {
      long generation = feed == null ? 0 : feed.generation();
      while (clock.now() <= lagWindowEnd) {
        checkWanted(bits);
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
                  checkWanted(bits);
                  bits.add(fingerprint);
                  count[0]++;
                });
      }
      FilterVersion build =
          new FilterVersion(
              bits, generation, clock.toRedis(startedAt), clock.now() - startedAt, count[0]);
      checkWanted(bits);
      holdings.activate(build);
      return build;
    } finally {
      holdings.endAssembly(bits);
    }
  }

  /** The position is read before the bits, so that they hold at least the writes up to it. */
  @Nullable Manifest publish(FilterVersion build, FilterSharing sharing) {
    Manifest manifest = build.manifest(clock.toRedis(clock.now()), sharing.feed().position());
    for (int index = 0; index < build.bits.segments(); index++) {
      sharing.store().putSegment(index, manifest.segmentOf(build.bits, index));
    }
    return holdings.active() == build ? manifest : null;
  }

  /** Puts a published filter to use. False if its segments or the log since then have gone. */
  boolean fetch(Manifest manifest, FilterSharing sharing) {
    BlockedBloomFilter bits = new BlockedBloomFilter(manifest.geometry());
    holdings.beginAssembly(bits);
    try {
      // The log goes first, because it moves on while the segments are on their way.
      if (manifest.generation() != sharing.feed().generation()
          || !sharing.feed().replay(manifest.position(), bits::add).join()) {
        return false;
      }
      for (int index = 0; index < bits.segments(); index++) {
        checkWanted(bits);
        if (!manifest.merge(sharing.store().segment(index), bits, index)) {
          return false;
        }
      }
      holdings.activate(
          new FilterVersion(
              bits,
              manifest.generation(),
              manifest.scannedAt(),
              manifest.scanMillis(),
              manifest.keys()));
      return true;
    } finally {
      holdings.endAssembly(bits);
    }
  }

  private FilterSize geometryFor(long knownKeys) {
    long keys =
        knownKeys > rules.expectedKeys() ? (long) (knownKeys * HEADROOM) : rules.expectedKeys();
    FilterSize grown = FilterSize.of(keys, rules.rate());
    return grown.fitsInMemory() ? grown : FilterSize.of(rules.expectedKeys(), rules.rate());
  }

  /** Changes for as long as a job gets anywhere. */
  long progress() {
    return steps.get();
  }

  /** Whether a filter for this many keys would be larger than the build. */
  boolean wouldGrow(FilterVersion build) {
    return geometryFor(build.keys()).blocks() > build.bits.geometry.blocks();
  }

  private void checkWanted(BlockedBloomFilter bits) {
    steps.setOpaque(steps.getPlain() + 1);
    if (!holdings.isAssembling(bits)) {
      throw new CancellationException();
    }
  }
}
