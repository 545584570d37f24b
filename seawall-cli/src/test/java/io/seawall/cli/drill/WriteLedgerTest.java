package io.seawall.cli.drill;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WriteLedgerTest {
  private static final long SECOND = 1_000_000_000L;
  private static final Row OLD = new Row("k", 1, "");

  private final WriteLedger ledger = new WriteLedger();

  @Test
  void theWritingNodeGetsNoGrace() {
    ledger.add("k", 2, 0, SECOND);
    assertThat(ledger.isStale(OLD, 0, SECOND - 1)).isFalse();
    assertThat(ledger.isStale(OLD, 0, SECOND + 1)).isTrue();
    assertThat(ledger.isStale(new Row("k", 2, ""), 0, SECOND + 1)).isFalse();
    assertThat(ledger.isStale(new Row("other", 1, ""), 0, SECOND + 1)).isFalse();
  }

  @Test
  void aFaultExcusesOnlyOtherNodesAndOnlyUntilItIsOver() {
    ledger.add("k", 2, 0, SECOND);
    assertThat(ledger.isExcused(OLD, 1, 3 * SECOND)).isFalse();
    ledger.loseTouch();
    assertThat(ledger.isExcused(OLD, 1, 3 * SECOND)).isTrue();
    assertThat(ledger.isExcused(OLD, 0, 3 * SECOND)).isFalse();
    ledger.regainTouch(4 * SECOND);
    assertThat(ledger.isExcused(OLD, 1, 4 * SECOND - 1)).isTrue();
    assertThat(ledger.isExcused(OLD, 1, 4 * SECOND)).isFalse();
  }

  @Test
  void anUnfinishedWriteIsDueOnEveryNodeAtItsTime() {
    ledger.addUnfinished("k", 2, 7 * SECOND);

    assertThat(ledger.isStale(OLD, 0, 7 * SECOND)).isFalse();
    assertThat(ledger.isStale(OLD, 0, 7 * SECOND + 1)).isTrue();
  }

  @Test
  void onlyTheSecondQueryAfterAWriteInAFaultIsPutDownToItsRepetition() {
    ledger.add("calm", 2, 0, SECOND);
    ledger.loseTouch();
    ledger.add("k", 2, 0, SECOND);

    assertThat(
            Stream.of("calm", "calm", "k", "k").map(key -> ledger.isRepeated(new Row(key, 2, ""))))
        .containsExactly(false, false, false, true);
  }

  @Test
  void otherNodesGetOneSecondWhichLaterWritesDoNotExtend() {
    ledger.add("k", 2, 0, SECOND);
    ledger.add("k", 3, 0, 2 * SECOND);
    assertThat(ledger.isStale(OLD, 1, 2 * SECOND)).isFalse();
    assertThat(ledger.isStale(OLD, 1, 2 * SECOND + 1)).isTrue();
  }
}
