package io.seawall.internal.coherence;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.coherence.RecentWrites.CacheWideWrite;
import io.seawall.internal.coherence.RecentWrites.KeyWrite;
import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.time.NodeClock;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The journal alone. Its clock runs in real time, so the tests skip minutes. */
class RecentWritesTest {
  private static final long MINUTE = 60_000;

  private final AtomicLong skipped = new AtomicLong();
  private final NodeClock clock = new NodeClock(skipped::get);
  private final RecentWrites journal = new RecentWrites(clock, () -> false);
  private final TestCache rows = new TestCache("rows", 10 * MINUTE);
  private final TestCache other = new TestCache("other", 10 * MINUTE);

  @Test
  void laterWriteSupersedesTheEarlierAndKnowsItsTime() {
    KeyWrite first = journal.record(rows, rows.key(1));
    KeyWrite unrelated = journal.record(rows, rows.key(2));
    skipped.addAndGet(MINUTE);
    KeyWrite second = journal.record(rows, rows.key(1));

    assertThat(first.previousAt).isEqualTo(Lifetime.NEVER);
    assertThat(first.isSuperseded()).isTrue();
    assertThat(second.previousAt).isEqualTo(first.at);
    assertThat(journal.writes())
        .containsExactly(unrelated, second)
        .noneMatch(KeyWrite::isSuperseded);
  }

  @Test
  void clearIsAWriteOfEveryKeyOfItsOwnCache() {
    KeyWrite own = journal.record(rows, rows.key(1));
    KeyWrite foreign = journal.record(other, other.key(1));
    skipped.addAndGet(MINUTE);
    CacheWideWrite clear = journal.recordClear(rows);

    assertThat(own.isSuperseded()).isTrue();
    assertThat(foreign.isSuperseded()).isFalse();
    assertThat(journal.lastWrite(rows, rows.key(99))).isEqualTo(clear.at());
    assertThat(journal.lastWrite(other, other.key(99))).isEqualTo(Lifetime.NEVER);
  }

  @Test
  void writeThatDoesNotFitIsRepeatedAsAClearButLimitsOnlyItsKey() {
    KeyWrite oldest = journal.record(rows, rows.key(0));
    IntStream.range(0, RecentWrites.LIMIT).forEach(id -> journal.record(other, other.key(id)));

    assertThat(oldest.isSuperseded()).isTrue();
    assertThat(journal.writes().size()).isEqualTo(RecentWrites.LIMIT);
    assertThat(journal.cacheWideWrites()).singleElement().matches(all -> all.cache() == rows);
    assertThat(journal.lastWrite(rows, rows.key(0))).isEqualTo(oldest.at);
    assertThat(journal.lastWrite(rows, rows.key(7))).isEqualTo(Lifetime.NEVER);
  }

  @Test
  void writeStaysUntilAFailoverCannotLoseItAndItsTimeForLonger() {
    KeyWrite write = journal.record(rows, rows.key(1));
    skipped.addAndGet(5 * MINUTE);
    journal.prune(write.at);
    assertThat(journal.writes()).containsExactly(write);

    journal.prune(clock.now());
    assertThat(journal.writes()).isEmpty();
    assertThat(write.isSuperseded()).isTrue();
    assertThat(journal.lastWrite(rows, rows.key(1))).isEqualTo(write.at);
  }

  @Test
  void retriedWriteIsKeptFromTheTimeOfItsDelivery() {
    KeyWrite write = journal.record(rows, rows.key(1));
    skipped.addAndGet(60 * MINUTE);
    journal.acknowledge(rows, rows.key(1), write.at);
    journal.prune(clock.now() - MINUTE);

    assertThat(journal.mayHaveReplaced(rows.key(1), write.at - 1)).isTrue();
  }

  @Test
  void putIsNotOlderThanItselfOnceTheClocksOffsetHasMoved() {
    KeyWrite put = journal.record(rows, rows.key(1));
    long storedAt = clock.toRedis(put.at);
    clock.observeRedis(clock.uptime() + 1_000, clock.uptime());

    assertThat(journal.mayHaveReplaced(rows.key(1), clock.fromRedis(storedAt))).isFalse();
  }
}
