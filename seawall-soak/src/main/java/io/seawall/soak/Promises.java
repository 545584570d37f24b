package io.seawall.soak;

import io.seawall.soak.Event.Read;
import io.seawall.soak.Event.Verb;
import io.seawall.soak.Event.Write;
import org.jspecify.annotations.Nullable;

/**
 * When a read must reflect a write.
 *
 * <p>An allowance opens only on evidence of trouble with Redis: a fault, a node that says Redis is
 * down, or a write that was not acknowledged. A node that is stalled, or merely reports a long lag,
 * gets none. It closes as soon as the nodes report that they have caught up, and {@link Recovery}
 * sees to it that they do.
 */
final class Promises {
  private static final long OTHER_NODES = Time.SECOND;

  /** Within this time of a writer's death, another node has carried out its intent. */
  private static final long TAKEOVER = 2 * Time.SECOND;

  /** A copy's time starts when its load ends. The slowest load and two timeouts fit in this. */
  private static final long LONGEST_LOAD = Time.SECOND;

  /** A node knows Redis's clock to within a round trip, which the timeout bounds. */
  private static final long CLOCK_ERROR = 250 * Time.MILLI;

  private final History history;
  private final Topology topology;

  Promises(History history, Topology topology) {
    this.topology = topology;
    this.history = history;
  }

  /** The tight bound: reads that begin from then on must reflect the write. */
  static long dueAt(Write write, int reader) {
    return Math.min(dueAfterReturn(write, reader), write.committed() + healingTime(write));
  }

  static long dueAfterReturn(Write write, int reader) {
    return write.node() == reader || holdsAtOnce(write) ? write.end() : write.end() + OTHER_NODES;
  }

  private static long healingTime(Write write) {
    return write.cache().sourceLag + TAKEOVER;
  }

  /** What frees the read from a write that is due, or null if nothing does. */
  @Nullable Allowance allowance(Write write, Read read) {
    boolean hasReturned = read.start() >= dueAfterReturn(write, read.node());
    boolean isOwn = hasReturned && write.node() == read.node();
    // A proxy hides a restart, and with it the return of the generation from before a clear.
    boolean hidden = topology.hidesRestarts() && write.verb() == Verb.CLEAR;
    if ((!isOwn || hidden)
        && history.disturbances.stream().anyMatch(fault -> mayHaveLost(fault, write, read))) {
      return Allowance.FAILOVER;
    }
    Allowance delay =
        isOwn ? null : hasReturned ? delay(write, read) : delayOfTakeover(write, read);
    return delay == null && overtakenByPut(write, read) ? Allowance.UNDATED_PUT : delay;
  }

  private static boolean holdsAtOnce(Write write) {
    return write.cache() == Subject.STRICT && write.verb() != Verb.CLEAR;
  }

  private @Nullable Allowance delay(Write write, Read read) {
    long sent = sentBy(write);
    if (read.start() < sent) {
      return writerCutOff(write);
    }
    if (holdsAtOnce(write)
        || read.start() >= history.of(read.node()).heardAllBefore(sent)
        || copiesHaveRunOut(sent, read)) {
      return null;
    }
    if (history.cutOff(read.node(), write.start(), sent + OTHER_NODES)) {
      return Allowance.READER_CUT_OFF;
    }
    return read.start() < sent + OTHER_NODES ? Allowance.WRITER_CUT_OFF : null;
  }

  /** A write that has not returned rests on its intent, which both nodes need Redis for. */
  private @Nullable Allowance delayOfTakeover(Write write, Read read) {
    if (!leftIntent(write)) {
      return writerCutOff(write);
    }
    if (history.lacksHeap(write.node(), read.start())) {
      return Allowance.HEAP_FULL;
    }
    return history.inTouchFor(healingTime(write), read.node(), write.committed(), read.start())
        ? null
        : Allowance.READER_CUT_OFF;
  }

  private boolean leftIntent(Write write) {
    return write.committed() != Time.NEVER
        && !history.cutOff(write.node(), write.start(), write.committed());
  }

  private Allowance writerCutOff(Write write) {
    Timeline writer = history.of(write.node());
    return writer.hasEnded() && sentBy(write) == Time.NEVER
        ? Allowance.WRITER_LOST
        : Allowance.WRITER_CUT_OFF;
  }

  /** The time by which Redis had the write, from its writer or from the node that took over. */
  private long sentBy(Write write) {
    if (write.end() == Time.NEVER) {
      return leftIntent(write) ? write.committed() + TAKEOVER : Time.NEVER;
    }
    return write.acknowledged() ? write.end() : history.of(write.node()).sentAllBefore(write.end());
  }

  /** From a failover until the writer has repeated its writes and the reader has heard of that. */
  private boolean mayHaveLost(Disturbance fault, Write write, Read read) {
    if (!fault.losesWrites() || read.end() < fault.start() || sentBy(write) < fault.losesFrom()) {
      return false;
    }
    long repeated = history.of(write.node()).recoveredAfter(fault.noticedBy());
    return write.start() <= repeated
        && read.start() < history.of(read.node()).recoveredAfter(repeated);
  }

  /** Even a node that stays cut off serves its copies only for {@code localTtl}. */
  private boolean copiesHaveRunOut(long sent, Read read) {
    return read.cache() != Subject.STRICT
        && read.start() >= sent + LONGEST_LOAD + read.cache().localTtl;
  }

  /**
   * Whether the read's answer is that of an older undated put, which may have landed after the
   * write.
   */
  private boolean overtakenByPut(Write write, Read read) {
    if (read.version() >= write.version()) {
      return false;
    }
    Subject cache = read.cache();
    // One absence looks like another, so any earlier put of one could be the answer.
    long oldest = cache.exists(read.row(), read.version()) ? read.version() : 0;
    return history
        .writesOf(cache, read.row())
        .subMap(oldest, true, read.version(), true)
        .values()
        .stream()
        .filter(put -> put.verb() == Verb.PUT && put.start() <= read.end())
        .filter(put -> put.version() == read.version() || !cache.exists(put.row(), put.version()))
        .anyMatch(put -> outlasts(put, write, read));
  }

  private boolean outlasts(Write put, Write write, Read read) {
    long landedBy = landedBy(put);
    if (landedBy < write.start()) {
      return false;
    }
    // The write's tombstone is what cuts the put's life short, if the put still finds it there.
    long sourceLag = put.cache().sourceLag;
    boolean foundTombstone =
        landedBy + CLOCK_ERROR < write.start() + sourceLag
            && !history.cutOff(put.node(), write.start(), landedBy);
    long healed = landedBy + sourceLag + CLOCK_ERROR;
    return !foundTombstone || read.start() < healed;
  }

  /** A put that timed out may still reach Redis, until its node has replaced it. */
  private long landedBy(Write put) {
    if (put.acknowledged()) {
      return put.end();
    }
    Timeline node = history.of(put.node());
    return Math.min(node.sentAllBefore(put.end()), node.hasEnded() ? goneBy(put) : Time.NEVER);
  }

  /** A fault that was over before the put cannot be the one that ended its node. */
  private long goneBy(Write put) {
    return history.disturbances.stream()
        .filter(fault -> fault.node() == put.node() && fault.noticedBy() >= put.start())
        .mapToLong(Disturbance::noticedBy)
        .max()
        .orElse(Time.NEVER);
  }
}
