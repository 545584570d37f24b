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
 * This node's copy of the fleet's bans. Manual and automatic ban records are stored separately, so
 * no number of automatic bans displaces a manual one. Changes take the lock; {@link #find} takes
 * none.
 */
final class BanList {
  static final int MAX_BANS = 10_000;

  /** An expired record still overrides older ones that a node or a snapshot may bring back. */
  private static final long KEPT_AFTER_END = Duration.ofDays(7).toMillis();

  final BanDiff diff = new BanDiff();
  private final BanTable manual = new BanTable(diff::dropped);
  private final BanTable automatic = new BanTable(diff::dropped);
  private final CallerRules rules;
  private final NodeClock clock;

  /** Every prefix length that a record has had: the only ones that an address is looked up by. */
  private volatile int[] lengths = {};

  /** Until Redis has first reported its time, records are on the node's own clock. */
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
        .map(ban -> describe(ban, now))
        .toList();
  }

  /**
   * The bans on this name, address or range, and on the ranges that hold it, the narrowest first.
   */
  List<Ban> covering(ClientId exact) {
    long now = now();
    Stream<ClientId> targets =
        exact.isName()
            ? Stream.of(exact)
            : Arrays.stream(lengths).filter(exact::widensTo).mapToObj(exact::widen);
    return targets
        .sorted(Comparator.comparingInt(target -> -target.bits()))
        .flatMap(target -> Stream.ofNullable(banOn(target, now)))
        .map(ban -> describe(ban, now))
        .toList();
  }

  int count() {
    return (int) inForce(now()).count();
  }

  /** Bans the target manually, or with a time of zero lifts its ban. */
  synchronized BanRecord setManualBan(ClientId target, long millis) {
    long now = now();
    BanRecord held = manual.get(target);
    if (millis > 0 && (held == null || !held.bansAt(now)) && manual.hasBans(MAX_BANS, now)) {
      throw new IllegalStateException(
          MAX_BANS + " manual bans are already in force. Lift some, or ban ranges instead.");
    }
    return createRecord(target, 0, millis, now);
  }

  /**
   * Bans a caller for the reads in a window, unless an earlier ban may cover them: every node
   * counts the same reads, and one of the others may have been first.
   */
  synchronized boolean banAutomatically(ClientId target, long windowStart) {
    BanRecord last = latest(target);
    BanRecord manualRecord = manual.get(target);
    long now = now();
    if ((last != null && last.endsAt() > timeOf(windowStart))
        || (manualRecord != null && manualRecord.bansAt(now))) {
      return false;
    }
    int before = last != null && now - last.endsAt() < rules.longestBan() ? last.strikes() : 0;
    int strikes = Math.min(before + 1, BanRecord.MAX_STRIKES);
    createRecord(target, strikes, rules.banTime(strikes), now);
    return true;
  }

  synchronized void addFromRedis(BanRecord record) {
    diff.readBack(record);
    store(record);
  }

  /** For when Redis may have lost any of the records. */
  synchronized void resendAll() {
    diff.reset(held());
  }

  boolean isOnRedisTime() {
    return onRedisTime;
  }

  /** Converts the records that were made before Redis first answered to its clock. */
  synchronized void adoptRedisTime() {
    if (!onRedisTime) {
      long offset = clock.toRedis(0);
      held().map(record -> record.shifted(offset)).toList().forEach(this::storeNew);
      onRedisTime = true;
    }
  }

  synchronized void removeExpired() {
    manual.trim(0, now() - KEPT_AFTER_END);
    automatic.trim(0, now() - Math.max(KEPT_AFTER_END, rules.longestBan()));
  }

  private static Ban describe(BanRecord ban, long now) {
    return new Ban(ban.target().toString(), ban.isAutomatic(), ban.remaining(now));
  }

  private BanRecord createRecord(ClientId target, int strikes, long millis, long now) {
    BanRecord last = latest(target);
    long madeAt = last == null ? now : Math.max(now, last.madeAt() + 1);
    BanRecord record = new BanRecord(target, strikes, madeAt, madeAt + millis);
    storeNew(record);
    return record;
  }

  private void storeNew(BanRecord record) {
    diff.added(record);
    store(record);
  }

  private void store(BanRecord record) {
    int length = record.target().bits();
    if (!record.target().isName() && Arrays.binarySearch(lengths, length) < 0) {
      lengths = IntStream.concat(Arrays.stream(lengths), IntStream.of(length)).sorted().toArray();
    }
    if (record.isAutomatic()) {
      automatic.merge(record);
      automatic.trim(MAX_BANS, Long.MAX_VALUE);
    } else {
      manual.merge(record);
      manual.trim(2 * MAX_BANS, now());
    }
  }

  /** A manual ban in force comes first. A manual record also ends earlier automatic bans. */
  private @Nullable BanRecord banOn(ClientId target, long now) {
    BanRecord manualRecord = manual.get(target);
    BanRecord record =
        manualRecord != null && manualRecord.bansAt(now) ? manualRecord : latest(target);
    return record != null && record.bansAt(now) ? record : null;
  }

  private @Nullable BanRecord latest(ClientId target) {
    BanRecord manualRecord = manual.get(target);
    BanRecord automaticRecord = automatic.get(target);
    return automaticRecord == null
            || (manualRecord != null && manualRecord.madeAt() >= automaticRecord.madeAt())
        ? manualRecord
        : automaticRecord;
  }

  private Stream<BanRecord> inForce(long now) {
    return held().filter(record -> record.equals(banOn(record.target(), now)));
  }

  private Stream<BanRecord> held() {
    return Stream.concat(manual.all().stream(), automatic.all().stream());
  }

  private long timeOf(long nodeTime) {
    return onRedisTime ? clock.toRedis(nodeTime) : nodeTime;
  }
}
