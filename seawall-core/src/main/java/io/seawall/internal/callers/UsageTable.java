package io.seawall.internal.callers;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.TimeMeter;
import io.github.bucket4j.local.LocalBucketBuilder;
import io.github.bucket4j.local.SynchronizationStrategy;
import io.seawall.internal.callers.CallerRules.RateLimit;
import io.seawall.internal.callers.ClientUsage.Lane;
import io.seawall.internal.callers.UsageReport.Use;
import io.seawall.internal.time.NodeClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The meters of a bounded number of callers. Heavy callers are also kept in a table of their own,
 * and reported from a queue of their own, so a flood of new callers displaces them from neither.
 */
final class UsageTable {
  /** How many callers the whole fleet reports in one round. */
  static final int REPORTED_AT_ONCE = 2048;

  private static final int HEAVY_SHARE = 5;

  private final CallerRules rules;
  private final NodeClock clock;
  private final @Nullable LocalBucketBuilder buckets;
  private final LoadingCache<Long, ClientUsage> all;
  private final Cache<Long, ClientUsage> heavy;
  private final Queue<ClientUsage> lightQueue = new LinkedBlockingQueue<>(REPORTED_AT_ONCE);
  private final Queue<ClientUsage> heavyQueue = new LinkedBlockingQueue<>(REPORTED_AT_ONCE);

  UsageTable(CallerRules rules, NodeClock clock) {
    this.rules = rules;
    this.clock = clock;
    buckets = rules.rateLimit() == null ? null : buckets(rules.rateLimit(), clock);
    heavy =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(rules.trackedCallers() / HEAVY_SHARE)
            .build();
    all =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(rules.trackedCallers())
            .build(this::recallOrCreate);
  }

  /** Zero if the request may go ahead, else the nanoseconds until one may. */
  long request(Long caller) {
    ClientUsage meter = all.get(caller);
    synchronized (meter) {
      long wait = meter.request();
      file(meter);
      return wait;
    }
  }

  /** Counts a read. If it completes a window of mostly absent reads, tells when that began. */
  OptionalLong read(Long caller, boolean absent) {
    ClientUsage meter = all.get(caller);
    synchronized (meter) {
      meter.read(absent, clock.coarse());
      file(meter);
      return absent && meter.readsMostlyAbsent()
          ? OptionalLong.of(meter.closeWindow())
          : OptionalLong.empty();
    }
  }

  void charge(Use use) {
    ClientUsage meter = all.get(use.caller());
    synchronized (meter) {
      meter.charge(use, clock.coarse());
      file(meter);
    }
  }

  /** The heavy callers' use first. What does not fit goes on adding up for a later report. */
  List<Use> takeUnreported(int most) {
    List<Use> uses = new ArrayList<>();
    drain(Lane.HEAVY, uses, most);
    drain(Lane.LIGHT, uses, most);
    return uses;
  }

  long size() {
    return all.estimatedSize();
  }

  private void file(ClientUsage meter) {
    boolean isHeavy = meter.isHeavy();
    if (isHeavy && heavy.getIfPresent(meter.id) == null) {
      heavy.put(meter.id, meter);
    }
    Lane lane = isHeavy ? Lane.HEAVY : Lane.LIGHT;
    if (lane.compareTo(meter.lane) > 0 && meter.hasUnreported() && queue(lane).offer(meter)) {
      meter.lane = lane;
    }
  }

  private Queue<ClientUsage> queue(Lane lane) {
    return lane == Lane.HEAVY ? heavyQueue : lightQueue;
  }

  private void drain(Lane lane, List<Use> uses, int most) {
    Queue<ClientUsage> queue = queue(lane);
    for (int left = queue.size(); left > 0 && uses.size() < most; left--) {
      ClientUsage meter = queue.remove();
      synchronized (meter) {
        if (meter.lane == lane) {
          meter.lane = Lane.NONE;
          uses.add(meter.takeUnreported());
        }
      }
    }
  }

  private ClientUsage recallOrCreate(Long caller) {
    ClientUsage known = heavy.getIfPresent(caller);
    return known != null
        ? known
        : new ClientUsage(caller, rules, buckets == null ? null : buckets.build());
  }

  private static LocalBucketBuilder buckets(RateLimit rate, NodeClock clock) {
    Duration period = Duration.ofMillis(rate.period());
    return Bucket.builder()
        .addLimit(limit -> limit.capacity(rate.requests()).refillGreedy(rate.requests(), period))
        .withSynchronizationStrategy(SynchronizationStrategy.NONE)
        .withCustomTimePrecision(
            new TimeMeter() {
              @Override
              public long currentTimeNanos() {
                return TimeUnit.MILLISECONDS.toNanos(clock.now());
              }

              @Override
              public boolean isWallClockBased() {
                return false;
              }
            });
  }
}
