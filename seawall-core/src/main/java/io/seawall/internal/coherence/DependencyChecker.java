package io.seawall.internal.coherence;

import static io.seawall.internal.time.NodeClock.toMillis;
import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.seawall.internal.entry.Dependencies;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.entry.Watch;
import io.seawall.internal.entry.WriteTarget;
import io.seawall.internal.local.Watches;
import io.seawall.internal.store.Stamp;
import io.seawall.internal.store.Stamps;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Orders an entry against the writes of what it depends on. The store keeps a stamp for each target
 * and no index of entries, and an entry is valid while all its stamps are the store's. This node
 * then follows them by {@link Watches}.
 *
 * <p>A watch is always taken before the check, and a write is recorded before its watch is broken.
 * So a write either fails the check or breaks the watch.
 */
public final class DependencyChecker {
  /** At about 250 bytes each, these take at most 1% of the heap. */
  private static final long KNOWN_STAMPS =
      Math.min(Runtime.getRuntime().maxMemory() / 25_000, 500_000);

  /** Reading a stamp again also keeps Redis from evicting it. */
  private static final long KNOWN_FOR_MILLIS = 60_000;

  /**
   * How the making of an entry relates to its targets' writes.
   *
   * @param lastWrites one for each target
   * @param lastUnheardWrite the last one whose entries this node has yet to drop
   */
  public record Order(
      Dependencies dependencies,
      boolean isStamped,
      List<Long> lastWrites,
      long lastUnheardWrite,
      long lagWindowEnd) {}

  private record Known(long stamp, Watch watch, long askedAt) {}

  private final Stamps stamps;
  private final Watches watches;
  private final CoherenceRegistry node;
  private final NodeClock clock;
  private final Cache<Long, Known> known =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(KNOWN_STAMPS).build();

  public DependencyChecker(Stamps stamps, CoherenceRegistry node, NodeClock clock) {
    this.stamps = stamps;
    this.node = node;
    this.clock = clock;
    watches = node.watches();
  }

  /**
   * Takes the stamps for an entry that is about to be stored, and finds its targets' last writes.
   */
  CompletableFuture<Order> stamp(List<WriteTarget> targets, long keepUntil, long ownLag) {
    List<Watch> watched = targets.stream().map(watches::of).toList();
    // A tag may have come with an entry that the loader read, whose source lags longer.
    long tagLag =
        targets.stream()
            .mapToLong(target -> node.isTag(target) ? 0 : target.sourceLag())
            .reduce(ownLag, Math::max);
    boolean pending = targets.stream().anyMatch(node::isPending);
    return (pending
            ? CompletableFuture.<@Nullable List<Stamp>>completedFuture(null)
            : stamps.read(targets, keepUntil))
        .thenApply(
            found -> {
              List<Long> lastWrites = new ArrayList<>(targets.size());
              long unheard = Lifetime.NEVER;
              long windowEnd = Lifetime.NEVER;
              for (int i = 0; i < targets.size(); i++) {
                WriteTarget target = targets.get(i);
                long heard = node.knownWriteOf(target);
                // Read first, so that a drop which comes meanwhile counts as a last write.
                long applied = node.isTag(target) ? heard : node.lastDropOf(target);
                long stored = found == null ? Lifetime.NEVER : found.get(i).writtenAt();
                lastWrites.add(Math.max(stored, node.latestWriteOf(target)));
                unheard =
                    stored > applied + SourceReadTime.CLOCK_ERROR_MILLIS
                        ? Math.max(unheard, stored)
                        : unheard;
                long lag = node.isTag(target) ? tagLag : target.sourceLag();
                // A node hears of all earlier clears when it starts, so there the store knows
                // better.
                boolean storeKnows = found != null && target.key() == null;
                windowEnd =
                    Math.max(windowEnd, (storeKnows ? stored : Math.max(stored, heard)) + lag);
              }
              List<Long> values =
                  found == null ? List.of() : found.stream().map(Stamp::value).toList();
              return new Order(
                  new Dependencies(targets, values, watched),
                  found != null,
                  lastWrites,
                  unheard,
                  windowEnd);
            });
  }

  /**
   * Whether a target may have been written since the value was begun.
   *
   * @param ownClears the tags that the value's maker has written itself, which is no race
   */
  boolean isOvertaken(Order order, long madeSinceNanos, List<WriteTarget> ownClears) {
    List<WriteTarget> targets = order.dependencies().targets();
    for (int i = 0; i < targets.size(); i++) {
      WriteTarget target = targets.get(i);
      long lastWrite = order.lastWrites().get(i);
      boolean isOwnClear = node.isTag(target) && ownClears.contains(target);
      if (node.peerWriteNanosOf(target) > madeSinceNanos
          || (isOwnClear
              ? wasWrittenTwiceSince(target, lastWrite, madeSinceNanos)
              : wasWrittenSince(node.ownWriteNanosOf(target), lastWrite, madeSinceNanos))) {
        return true;
      }
    }
    return false;
  }

  /** Whether another write came after this node's last one, or between that time and it. */
  private boolean wasWrittenTwiceSince(WriteTarget tag, long lastWrite, long nanos) {
    long own = node.ownWriteNanosOf(tag);
    return wasWrittenSince(own, lastWrite, Math.max(own, nanos))
        || wasWrittenSince(node.ownWriteBeforeLastNanosOf(tag), node.replacedWriteOf(tag), nanos);
  }

  /**
   * Only this node's own writes have exact times. Another's counts unless it was clearly earlier.
   */
  private static boolean wasWrittenSince(long ownNanos, long lastWrite, long nanos) {
    boolean byPeer = lastWrite > toMillis(ownNanos) + SourceReadTime.CLOCK_ERROR_MILLIS;
    return ownNanos > nanos
        || (byPeer && lastWrite > SourceReadTime.clearlyBefore(toMillis(nanos)));
  }

  /**
   * Completes with a stored entry's dependencies and their watches, or with null if it is invalid.
   *
   * @param followsLog whether stamps that the change log has not outdated need not be read again
   */
  CompletableFuture<@Nullable Dependencies> verify(
      Dependencies stored, long storedAt, boolean followsLog) {
    List<WriteTarget> targets = stored.targets();
    List<Watch> watched = new ArrayList<>(targets.size());
    List<Integer> unknown = new ArrayList<>();
    long now = clock.now();
    long knownSince =
        followsLog ? Math.max(now - KNOWN_FOR_MILLIS, node.lostTrackAt()) : Long.MAX_VALUE;
    for (int i = 0; i < targets.size(); i++) {
      WriteTarget target = targets.get(i);
      Known last = known.getIfPresent(target.id());
      if (last != null
          && last.stamp() == stored.stamps().get(i)
          && last.askedAt() > knownSince
          && !last.watch().isBroken()) {
        watched.add(last.watch());
      } else {
        watched.add(watches.of(target));
        unknown.add(i);
        if (node.isPending(target) || storedAt < node.invalidBefore(target)) {
          return completedFuture(null);
        }
      }
      if (node.mayHaveLostWriteOf(target, storedAt)) {
        return completedFuture(null);
      }
    }
    var checked = new Dependencies(targets, stored.stamps(), watched);
    return unknown.isEmpty() ? completedFuture(checked) : ask(checked, unknown, now);
  }

  private CompletableFuture<@Nullable Dependencies> ask(
      Dependencies stored, List<Integer> positions, long askedAt) {
    return stamps
        .read(positions.stream().map(stored.targets()::get).toList(), Lifetime.NEVER)
        .thenApply(
            found -> {
              boolean valid = found != null && askedAt >= node.lostTrackAt();
              for (int n = 0; found != null && n < positions.size(); n++) {
                int i = positions.get(n);
                Stamp stamp = found.get(n);
                if (stamp.value() != 0 && stamp.value() == stored.stamps().get(i)) {
                  known.put(
                      stored.targets().get(i).id(),
                      new Known(stamp.value(), stored.watches().get(i), askedAt));
                } else {
                  node.noteWatchedWrite(stamp.writtenAt());
                  valid = false;
                }
              }
              return valid ? stored : null;
            });
  }

  /**
   * How long a load should wait, at most a few milliseconds, to begin clearly after the write that
   * made it necessary. Nodes' clocks could not tell their order otherwise, and the result would not
   * be stored.
   */
  long pauseBeforeLoad(boolean dependsOnReads) {
    long lastWrite =
        Math.max(node.lastWatchedWrite(), dependsOnReads ? node.lastDrop() : Lifetime.NEVER);
    long longest = 2 * SourceReadTime.CLOCK_ERROR_MILLIS;
    return Math.min(longest, lastWrite + longest - clock.now());
  }
}
