package io.seawall.internal.callers;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.TimeMeter;
import io.github.bucket4j.local.LocalBucketBuilder;
import io.github.bucket4j.local.SynchronizationStrategy;
import io.seawall.internal.callers.CallerRules.RateLimit;
import io.seawall.internal.callers.ClientUsage.Priority;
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
 * The usage of a bounded number of callers. Heavy callers are also kept in a table of their own,
 * and reported from a queue of their own, so a flood of new callers evicts them from neither.
 */
final class UsageTable {
  /** How many callers the whole fleet reports in one round. */
  static final int MAX_CALLERS_PER_ROUND = 2048;

  private static final int HEAVY_SHARE = 5;

  private final CallerRules rules;
  private final NodeClock clock;
  private final @Nullable LocalBucketBuilder buckets;
  private final LoadingCache<Long, ClientUsage> all;
  private final Cache<Long, ClientUsage> heavy;
  private final Queue<ClientUsage> lightQueue = new LinkedBlockingQueue<>(MAX_CALLERS_PER_ROUND);
  private final Queue<ClientUsage> heavyQueue = new LinkedBlockingQueue<>(MAX_CALLERS_PER_ROUND);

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
            .build(this::findHeavyOrCreate);
  }

  /** Zero if the request may go ahead, else the nanoseconds until one may. */
  long request(Long caller) {
    ClientUsage usage = all.get(caller);
    synchronized (usage) {
      long wait = usage.request();
      classify(usage);
      return wait;
    }
  }

  /** Counts a read. If it completes a window of mostly absent reads, tells when that began. */
  OptionalLong read(Long caller, boolean absent) {
    ClientUsage usage = all.get(caller);
    synchronized (usage) {
      usage.read(absent, clock.now());
      classify(usage);
      return absent && usage.readsMostlyAbsent()
          ? OptionalLong.of(usage.closeWindow())
          : OptionalLong.empty();
    }
  }

  void charge(Use use) {
    ClientUsage usage = all.get(use.caller());
    synchronized (usage) {
      usage.charge(use, clock.now());
      classify(usage);
    }
  }

  /** The heavy callers' use first. What does not fit goes on adding up for a later report. */
  List<Use> takeUnreported(int max) {
    List<Use> uses = new ArrayList<>();
    drain(Priority.HEAVY, uses, max);
    drain(Priority.LIGHT, uses, max);
    return uses;
  }

  long size() {
    return all.estimatedSize();
  }

  private void classify(ClientUsage usage) {
    boolean isHeavy = usage.isHeavy();
    if (isHeavy && heavy.getIfPresent(usage.id) == null) {
      heavy.put(usage.id, usage);
    }
    Priority priority = isHeavy ? Priority.HEAVY : Priority.LIGHT;
    if (priority.compareTo(usage.priority) > 0
        && usage.hasUnreported()
        && queue(priority).offer(usage)) {
      usage.priority = priority;
    }
  }

  private Queue<ClientUsage> queue(Priority priority) {
    return priority == Priority.HEAVY ? heavyQueue : lightQueue;
  }

  private void drain(Priority priority, List<Use> uses, int max) {
    Queue<ClientUsage> queue = queue(priority);
    for (int left = queue.size(); left > 0 && uses.size() < max; left--) {
      ClientUsage usage = queue.remove();
      synchronized (usage) {
        if (usage.priority == priority) {
          usage.priority = Priority.NONE;
          uses.add(usage.takeUnreported());
        }
      }
    }
  }

  private ClientUsage findHeavyOrCreate(Long caller) {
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
