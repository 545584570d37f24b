package io.seawall.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.Origin;
import io.seawall.soak.Event.Failure;
import io.seawall.soak.Event.Sample;
import io.seawall.soak.Event.Verb;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CheckerTest {
  private static final int WRITER = Script.WRITER;
  private static final int OTHER = Script.OTHER;

  private final Script plain = new Script(Subject.DEFAULT);
  private final Script strict = new Script(Subject.STRICT);
  private final Script filtered = new Script(Subject.FILTERED);

  @Test
  void theWritingNodeFollowsAtOnce() {
    plain.invalidate(2, 1_000);
    assertThat(plain.accepts(WRITER, 1, 999)).isTrue();
    assertThat(plain.accepts(WRITER, 1, 1_000)).isFalse();
    assertThat(plain.accepts(WRITER, 2, 1_000)).isTrue();
  }

  @Test
  void noFaultExcusesTheWritingNode() {
    plain.invalidate(2, 1_000).cutOff(WRITER, 500, 3_000).failover(0, 1_000, 3_000);
    assertThat(plain.accepts(WRITER, 1, 2_000)).isFalse();
  }

  @Test
  void behindAProxyOnlyALostClearExcusesTheWritingNode() {
    plain.invalidate(2, 1_000).write(WRITER, Verb.CLEAR, 3, 1_500).failover(0, 2_000, 3_000);
    assertThat(plain.accepts(WRITER, 2, 3_000)).isFalse();
    assertThat(plain.behindProxy().accepts(WRITER, 2, 3_000)).isTrue();
    assertThat(plain.accepts(WRITER, 1, 3_000)).isFalse();
  }

  @Test
  void otherNodesHaveOneSecond() {
    plain.invalidate(2, 1_000);
    assertThat(plain.accepts(OTHER, 1, 1_999)).isTrue();
    assertThat(plain.accepts(OTHER, 1, 2_000)).isFalse();
  }

  @Test
  void aStrictCacheHasNoTimeExceptAfterAClear() {
    strict.invalidate(2, 1_000).write(WRITER, Verb.CLEAR, 3, 2_000);
    assertThat(strict.accepts(OTHER, 1, 1_000)).isFalse();
    assertThat(strict.accepts(OTHER, 2, 2_999)).isTrue();
    assertThat(strict.accepts(OTHER, 2, 3_000)).isFalse();
  }

  @Test
  void aNewerWriteThatIsExcusedDoesNotExcuseAnOlderOne() {
    plain.invalidate(2, 1_000).cutOff(WRITER, 3_000, 8_000).invalidate(3, 4_000);
    assertThat(plain.accepts(OTHER, 2, 7_000)).isTrue();
    assertThat(plain.accepts(OTHER, 1, 7_000)).isFalse();
  }

  @Test
  void aWriterThatIsCutOffHasUntilItsWritesAreSent() {
    strict.cutOff(WRITER, 500, 5_000).invalidate(2, 1_000);
    assertThat(strict.accepts(OTHER, 1, 4_999)).isTrue();
    assertThat(strict.accepts(OTHER, 1, 5_000)).isFalse();
  }

  @Test
  void aReaderThatIsCutOffHasUntilItHasCaughtUp() {
    plain.cutOff(OTHER, 500, 5_000).invalidate(2, 1_000);
    assertThat(plain.accepts(OTHER, 1, 4_999)).isTrue();
    assertThat(plain.accepts(OTHER, 1, 5_000)).isFalse();
  }

  @Test
  void aReaderThatStaysCutOffHasOnlyItsLocalTtl() {
    filtered.cutOff(OTHER, 500, 9_000).invalidate(3, 1_000);
    assertThat(filtered.accepts(OTHER, 1, 3_999)).isTrue();
    assertThat(filtered.accepts(OTHER, 1, 4_000)).isFalse();
  }

  @Test
  void aStrictReaderGainsNothingByBeingCutOff() {
    strict.cutOff(OTHER, 500, 5_000).invalidate(2, 1_000);
    assertThat(strict.accepts(OTHER, 1, 1_000)).isFalse();
  }

  @Test
  void neitherAPauseNorAReportOfLagExcusesAReader() {
    plain.invalidate(2, 1_000).frozen(OTHER, 900, 2_500).behind(OTHER, 900, 2_600);
    assertThat(plain.accepts(OTHER, 1, 2_500)).isFalse();
  }

  @Test
  void aReaderThatFindsRedisDownOnWakingIsNotExcusedEither() {
    plain.invalidate(2, 1_000).frozen(OTHER, 900, 2_500).down(OTHER, 900, 2_600);
    assertThat(plain.accepts(OTHER, 1, 2_500)).isFalse();
  }

  @Test
  void aFailoverExcusesOnlyTheWritesItCouldLoseAndOnlyUntilTheyAreRepeated() {
    plain.invalidate(2, 1_000).invalidate(3, 3_000).failover(2_000, 6_000, 7_000);
    assertThat(plain.accepts(OTHER, 2, 5_000)).as("before it").isFalse();
    assertThat(plain.accepts(OTHER, 2, 8_000)).as("during it").isTrue();
    assertThat(plain.accepts(OTHER, 1, 8_000)).as("a replicated write").isFalse();
    assertThat(plain.accepts(OTHER, 2, 8_050)).as("after it").isFalse();
  }

  @Test
  void anAcknowledgedWriteOutlivesItsWriter() {
    plain.invalidate(2, 2_999).killed(WRITER, 3_000);
    assertThat(plain.accepts(OTHER, 1, 3_999)).isFalse();
  }

  @Test
  void aCommitIsDueAfterTheSourceLagAndTwoSeconds() {
    plain.commit(2, 1_000).killed(WRITER, 1_001);
    assertThat(plain.accepts(OTHER, 1, 7_999)).isTrue();
    assertThat(plain.judge(plain.read(OTHER, 1, 8_000, null)).violations)
        .containsOnlyKeys("old value after an unfinished write (DEFAULT cache)");
  }

  @Test
  void aCommitIsDueFiveSecondsAfterItsWritersHeapWasFull() {
    strict.commit(2, 1_000).heapFull(WRITER, 1_001, 2_000);
    assertThat(strict.accepts(WRITER, 1, 7_000)).isTrue();
    assertThat(strict.accepts(WRITER, 1, 7_001)).isFalse();
  }

  @Test
  void aTakeoverWaitsForRedis() {
    strict.commit(2, 1_000).killed(WRITER, 1_001).cutOff(OTHER, 2_000, 5_000);
    assertThat(strict.accepts(OTHER, 1, 9_000)).isTrue();
    assertThat(strict.accepts(OTHER, 1, 9_001)).isFalse();
  }

  @Test
  void aWriterThatIsCutOffAndThenKilledLosesItsWrites() {
    plain
        .cutOff(WRITER, 2_000, 3_000)
        .invalidate(1, 1_000)
        .invalidate(2, 2_500)
        .commit(3, 2_900)
        .killed(WRITER, 3_000);
    assertThat(plain.judge(plain.read(OTHER, 1, 15_000, null)).used)
        .containsExactly(Map.entry(Allowance.WRITER_LOST, 1L));
    assertThat(plain.accepts(OTHER, 0, 15_000)).isFalse();
  }

  @Test
  void aDatedPutMayNotUndoALaterWrite() {
    plain.invalidate(3, 1_000).write(OTHER, Verb.DATED_PUT, 2, 1_100);
    assertThat(plain.accepts(WRITER, 2, 1_200)).isFalse();
  }

  @Test
  void callsMayFailOnlyUntilFiveSecondsAfterTheirHeapWasFull() {
    plain.heapFull(OTHER, 1_000, 2_000);
    assertThat(plain.judge(new Failure(OTHER, 0, Script.nanos(7_000), false, "heap")).violations)
        .isEmpty();
    assertThat(plain.judge(new Failure(OTHER, 0, Script.nanos(7_001), false, "heap")).violations)
        .containsOnlyKeys("error");
    assertThat(plain.judge(new Failure(WRITER, 0, Script.nanos(1_500), false, "heap")).violations)
        .containsOnlyKeys("error");
  }

  @Test
  void anUndatedPutThatRacesLastsForTheSourceLag() {
    plain.invalidate(3, 1_000).write(OTHER, Verb.PUT, 2, 1_100);
    assertThat(plain.accepts(WRITER, 2, 6_000)).isTrue();
    assertThat(plain.accepts(WRITER, 2, 6_400)).isFalse();
    assertThat(plain.accepts(WRITER, 1, 2_000)).as("not the put's value").isFalse();
  }

  @Test
  void anEarlierFaultOfANodeThatHasEndedDoesNotDateItsPut() {
    plain
        .cutOff(OTHER, 100, 200)
        .stalled(OTHER, 5_050, 5_200)
        .invalidate(3, 5_000)
        .write(OTHER, Verb.PUT, 2, 5_100);
    assertThat(plain.accepts(WRITER, 2, 5_300)).isTrue();
  }

  @Test
  void aPutThatReturnedBeforeTheWriteDoesNotRace() {
    plain.write(OTHER, Verb.PUT, 2, 900).invalidate(3, 1_000);
    assertThat(plain.accepts(WRITER, 2, 1_000)).isFalse();
  }

  @Test
  void theFilterMustAdmitAnInsertWithinASecond() {
    filtered.invalidate(1, 1_000);
    assertThat(filtered.judge(filtered.read(OTHER, 0, 1_999, Origin.REJECTED)).violations)
        .isEmpty();
    assertThat(filtered.judge(filtered.read(OTHER, 0, 2_000, Origin.REJECTED)).violations)
        .containsOnlyKeys("the filter rejected an announced row");
  }

  @Test
  void anAbsenceIsDatedAsLateAsItCanBe() {
    assertThat(Subject.DEFAULT.lastAbsent(0, 9)).isEqualTo(5);
    assertThat(Subject.DEFAULT.lastAbsent(0, 10)).isEqualTo(10);
    assertThat(Subject.DEFAULT.lastAbsent(1, 3)).as("never absent").isNegative();
  }

  @Test
  void aNodeMustRecoverButNotWhileItIsStalled() {
    assertThat(plain.cutOff(OTHER, 100, 5_000).down(OTHER, 5_000, 7_900).judge().violations)
        .isEmpty();
    assertThat(plain.down(OTHER, 7_900, 8_100).judge().violations).containsOnlyKeys("no recovery");
    assertThat(strict.behind(OTHER, 0, 2_100).judge().violations).containsOnlyKeys("no recovery");
    assertThat(filtered.stalled(OTHER, 100, 9_000).down(OTHER, 0, 9_500).judge().violations)
        .isEmpty();
  }

  @Test
  void onlyARejectionAfterMaxWaitIsLegitimate() {
    long maxWait = Script.nanos(5_000);
    assertThat(plain.judge(new Failure(OTHER, 0, maxWait, true, "busy")).violations).isEmpty();
    assertThat(plain.judge(new Failure(OTHER, 0, 1, true, "busy")).violations)
        .containsOnlyKeys("error");
    assertThat(plain.judge(new Failure(OTHER, 0, maxWait, false, "timeout")).violations)
        .containsOnlyKeys("error");
  }

  @Test
  void loadsStayWithinTheLimit() {
    long at = Script.nanos(30_000);
    assertThat(plain.judge(new Sample(OTHER, at, at, true, 0, 0, 0, Node.LOAD_LIMIT)).violations)
        .isEmpty();
    assertThat(
            plain.judge(new Sample(OTHER, at, at, true, 0, 0, 0, Node.LOAD_LIMIT + 1)).violations)
        .containsOnlyKeys("too many loads");
  }

  @Test
  void aFreshReadUnderAnAllowanceDoesNotCountAsTight() {
    plain.cutOff(OTHER, 500, 5_000).invalidate(2, 1_000);
    Tally tally =
        plain.judge(
            plain.read(OTHER, 1, 3_000, null),
            plain.read(OTHER, 2, 3_000, null),
            plain.read(OTHER, 2, 6_000, null));
    assertThat(tally.reads).isEqualTo(3);
    assertThat(tally.loosened).containsExactly(Map.entry(Allowance.READER_CUT_OFF, 2L));
    assertThat(tally.used).containsExactly(Map.entry(Allowance.READER_CUT_OFF, 1L));
  }

  @Test
  void aViolationIsToldInOrder() {
    plain
        .cutOff(OTHER, 500, 2_500)
        .invalidate(2, 1_000)
        .judge(plain.read(OTHER, 1, 3_000, Origin.LOCAL));
    assertThat(plain.printed())
        .containsSubsequence(
            "VIOLATION: old value on another node (DEFAULT cache)",
            "link cut (node 2)",
            "INVALIDATE of version 2  <-- due at 2.0000",
            "node 2  status: Redis down",
            "node 2  status: Redis up",
            "LOOKUP returns version 1 from LOCAL  <-- too old");
  }
}
