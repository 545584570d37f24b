package io.seawall.internal.callers;

import io.seawall.Ban;
import io.seawall.internal.time.NodeClock;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This node's copy of the fleet's bans. Manual and automatic rulings are held apart, so no number
 * of automatic bans displaces a manual one. Changes take the lock; {@link #find} takes none.
 */
final class BanList {
  static final int MOST_BANS = 10_000;

  /** An ended ruling still overrules older ones that a node or a snapshot may bring back. */
  private static final long KEPT_AFTER_END = Duration.ofDays(7).toMillis();

  final BanDiff backlog = new BanDiff();
  private final BanTable manual = new BanTable(backlog::dropped);
  private final BanTable automatic = new BanTable(backlog::dropped);
  private final CallerRules rules;
  private final NodeClock clock;

  /** Every prefix length that a ruling has had: the only ones that an address is looked up by. */
  private volatile int[] lengths = {};

  /** Until Redis has first told the time, rulings are on the node's own clock. */
  private volatile boolean onRedisTime;

  BanList(CallerRules rules, NodeClock clock) {
    this.rules = rules;
    this.clock = clock;
  }

  long now() {
    return timeOf(clock.now());
  }

  /** Of the bans on this name or address, the one that ends last. */
  @Nullable BanRecord find(ClientId exact, long now) {
    if (exact.isName()) {
      return banOn(exact, now);
    }
    BanRecord longest = null;
    for (int length : lengths) {
      BanRecord ban = exact.widensTo(length) ? banOn(exact.widen(length), now) : null;
      if (ban != null && (longest == null || ban.endsAt() > longest.endsAt())) {
        longest = ban;
      }
    }
    return longest;
  }

  List<Ban> list() {
    long now = now();
    return inForce(now)
        .sorted(
            Comparator.comparing(BanRecord::isAutomatic).thenComparingLong(ban -> -ban.madeAt()))
        .map(ban -> new Ban(ban.target().toString(), ban.isAutomatic(), ban.remaining(now)))
        .toList();
  }

  int count() {
    return (int) inForce(now()).count();
  }

  /** Bans the target by hand, or with a time of zero lifts its ban. */
  synchronized BanRecord rule(ClientId target, long millis) {
    long now = now();
    BanRecord held = manual.get(target);
    if (millis > 0 && (held == null || !held.bansAt(now)) && manual.hasBans(MOST_BANS, now)) {
      throw new IllegalStateException(
          MOST_BANS + " manual bans are already in force. Lift some, or ban ranges instead.");
    }
    return make(target, 0, millis, now);
  }

  /**
   * Bans a caller for the reads in a window, unless they may have been answered for already: every
   * node counts the same reads, and one of the others may have been first.
   */
  synchronized boolean strike(ClientId target, long windowStart) {
    BanRecord last = latest(target);
    BanRecord byHand = manual.get(target);
    long now = now();
    if ((last != null && last.endsAt() > timeOf(windowStart))
        || (byHand != null && byHand.bansAt(now))) {
      return false;
    }
    int before = last != null && now - last.endsAt() < rules.longestBan() ? last.strikes() : 0;
    int strikes = Math.min(before + 1, BanRecord.MOST_STRIKES);
    make(target, strikes, rules.banTime(strikes), now);
    return true;
  }

  synchronized void learn(BanRecord ruling) {
    backlog.readBack(ruling);
    keep(ruling);
  }

  /** Redis may have lost anything. */
  synchronized void doubtRedis() {
    backlog.startOver(held());
  }

  boolean isOnRedisTime() {
    return onRedisTime;
  }

  /** Moves what was ruled before Redis first answered onto its clock. */
  synchronized void adoptRedisTime() {
    if (!onRedisTime) {
      long offset = clock.toRedis(0);
      held().map(ruling -> ruling.shifted(offset)).toList().forEach(this::keepNew);
      onRedisTime = true;
    }
  }

  synchronized void forgetOld() {
    manual.trim(0, now() - KEPT_AFTER_END);
    automatic.trim(0, now() - Math.max(KEPT_AFTER_END, rules.longestBan()));
  }

  private BanRecord make(ClientId target, int strikes, long millis, long now) {
    BanRecord last = latest(target);
    long madeAt = last == null ? now : Math.max(now, last.madeAt() + 1);
    BanRecord ruling = new BanRecord(target, strikes, madeAt, madeAt + millis);
    keepNew(ruling);
    return ruling;
  }

  private void keepNew(BanRecord ruling) {
    backlog.made(ruling);
    keep(ruling);
  }

  private void keep(BanRecord ruling) {
    int length = ruling.target().bits();
    if (!ruling.target().isName() && Arrays.binarySearch(lengths, length) < 0) {
      lengths = IntStream.concat(Arrays.stream(lengths), IntStream.of(length)).sorted().toArray();
    }
    if (ruling.isAutomatic()) {
      automatic.merge(ruling);
      automatic.trim(MOST_BANS, Long.MAX_VALUE);
    } else {
      manual.merge(ruling);
      manual.trim(2 * MOST_BANS, now());
    }
  }

  /** A manual ban in force comes first. A manual ruling also ends earlier automatic bans. */
  private @Nullable BanRecord banOn(ClientId target, long now) {
    BanRecord byHand = manual.get(target);
    BanRecord ruling = byHand != null && byHand.bansAt(now) ? byHand : latest(target);
    return ruling != null && ruling.bansAt(now) ? ruling : null;
  }

  private @Nullable BanRecord latest(ClientId target) {
    BanRecord byHand = manual.get(target);
    BanRecord earned = automatic.get(target);
    return earned == null || (byHand != null && byHand.madeAt() >= earned.madeAt())
        ? byHand
        : earned;
  }

  private Stream<BanRecord> inForce(long now) {
    return held().filter(ruling -> ruling.equals(banOn(ruling.target(), now)));
  }

  private Stream<BanRecord> held() {
    return Stream.concat(manual.all().stream(), automatic.all().stream());
  }

  private long timeOf(long nodeTime) {
    return onRedisTime ? clock.toRedis(nodeTime) : nodeTime;
  }
}
