package io.seawall.internal.coherence;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.coherence.RecentWrites.CacheWideWrite;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.time.NodeClock;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The pending invalidations alone, with the store of a node that has no Redis. */
class PendingInvalidationsTest {
  private final AtomicLong skipped = new AtomicLong();
  private final NodeClock clock = new NodeClock(skipped::get);
  private final RecentWrites journal = new RecentWrites(clock, () -> false);
  private final PendingInvalidations pending = new PendingInvalidations(journal, clock);
  private final TestCache rows = new TestCache("rows", 5_000);
  private final TestCache other = new TestCache("other", 5_000);

  @Test
  void keyIsPendingUntilItsRetrySucceeds() {
    pending.add(rows, rows.key(1), 7);
    assertThat(pending.contains(rows, rows.key(1))).isTrue();
    assertThat(pending.contains(rows, rows.key(2))).isFalse();

    pending.retry(Runnable::run).join();

    assertThat(pending.count()).isZero();
    assertThat(rows.invalidated()).containsExactly(new Invalidation.Key(rows.key(1).fingerprint()));
    assertThat(journal.writes()).singleElement().matches(write -> write.at == 7);
  }

  @Test
  void retryDoesNotRemoveAWriteThatFailedMeanwhile() {
    Queue<Runnable> answers = new ArrayDeque<>();
    pending.add(rows, rows.key(1), 7);
    pending.retry(answers::add);

    pending.add(rows, rows.key(1), 7);
    answers.remove().run();

    assertThat(pending.contains(rows, rows.key(1))).isTrue();
  }

  @Test
  void clearReplacesOnlyTheEarlierKeysOfItsCache() {
    pending.add(rows, rows.key(1), 10);
    pending.add(new CacheWideWrite(rows, 20));
    pending.add(rows, rows.key(2), 30);
    pending.add(other, other.key(1), 10);

    pending.retry(Runnable::run).join();

    assertThat(rows.invalidated()).containsExactly(new Invalidation.Key(rows.key(2).fingerprint()));
    assertThat(other.invalidated()).hasSize(1);
    assertThat(pending.count()).isZero();
  }

  @Test
  void keyThatDoesNotFitBecomesAClear() {
    IntStream.range(0, (int) PendingInvalidations.LIMIT)
        .forEach(id -> pending.add(other, other.key(id), 1));
    pending.add(rows, rows.key(1), 2);

    assertThat(pending.contains(rows, rows.key(99))).isTrue();
    assertThat(pending.contains(other, other.key(-1))).isFalse();
  }

  @Test
  void failoverMakesEveryRecentWritePending() {
    journal.record(rows, rows.key(1));
    journal.recordClear(other);
    int epoch = pending.failoverEpoch();

    pending.onFailover();

    assertThat(pending.contains(rows, rows.key(1))).isTrue();
    assertThat(pending.contains(rows, rows.key(2))).isFalse();
    assertThat(pending.contains(other, other.key(2))).isTrue();
    assertThat(pending.failoverEpoch()).isNotEqualTo(epoch);
  }
}
