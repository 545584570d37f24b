package io.seawall.internal.monitor;

import static io.seawall.monitor.AlertKind.ABSENT_SURGE;
import static io.seawall.monitor.AlertKind.HOT_KEY;
import static io.seawall.monitor.AlertKind.LEASE_CONTENTION;
import static io.seawall.monitor.AlertKind.LOAD_SPIKE;
import static io.seawall.monitor.AlertKind.LOW_HIT_RATE;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.monitor.HotKeys.Rate;
import io.seawall.monitor.AlertKind;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which traffic is a storm, and which is only quiet or cold. */
class TrafficRulesTest {
  private static final StatsDelta WARM = window(9_900, 100, 0, 0);

  private final TrafficRules rules =
      new TrafficRules(
          "rows",
          new AlertPlan(
              Stream.of(AlertKind.values())
                  .collect(toMap(kind -> kind, AlertKind::defaultThreshold)),
              300_000,
              false,
              List.of(),
              List.of()),
          Object::toString);

  @Test
  void quietTrafficFiresNothingThoughItAlwaysMisses() {
    assertThat(after(500, window(0, 50, 25, 5), null)).isEmpty();
  }

  @Test
  void aColdStartAfterAnIdleMinuteFiresNothing() {
    assertThat(after(12, window(0, 0, 0, 0), null)).isEmpty();
    for (int misses = 10_000; misses > 100; misses = misses * 9 / 10) {
      StatsDelta window = window(10_000 - misses, misses, 0, misses > 2_000 ? 500 : 0);
      assertThat(after(1, window, new Rate("home", 1_500))).as("%d misses", misses).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 200})
  void aNodeThatJoinsAWarmFleetFiresNothingWhileItsTrafficGrows(int idleWindows) {
    after(idleWindows, window(0, 0, 0, 0), null);
    for (int step = 1; step < 60; step++) {
      long reads = 1_000L * Math.min(step, 24);
      StatsDelta window = window(reads * 95 / 100, reads * 5 / 100, reads * 2 / 100, 0);
      assertThat(after(1, window, null)).as("step %d", step).isEmpty();
    }
  }

  @Test
  void anAttackOnAServiceThatWasAlwaysQuietFires() {
    after(100, window(20, 5, 1, 0), null);

    assertThat(after(1, window(20, 5_000, 5_000, 0), null)).containsExactly(ABSENT_SURGE);
  }

  @Test
  void aCacheThatNeverWarmsUpFiresAfterItsGrace() {
    StatsDelta poor = window(5_000, 5_000, 0, 0);
    assertThat(after(62, poor, null)).isEmpty();
    assertThat(after(1, poor, null)).containsExactly(LOW_HIT_RATE);
  }

  @Test
  void massExpiryIsASpikeAtOnceAndALowHitRateIfItLasts() {
    after(5, WARM, null);
    StatsDelta avalanche = window(3_000, 7_000, 0, 0);

    assertThat(after(2, avalanche, null)).containsExactly(LOAD_SPIKE);
    assertThat(after(1, avalanche, null)).containsExactly(LOW_HIT_RATE, LOAD_SPIKE);
    assertThat(after(1, WARM, null)).isEmpty();
  }

  @Test
  void aSurgeOfAbsentKeysFiresForMinutesButBecomesUsualInTheEnd() {
    after(5, WARM, null);
    StatsDelta rejected = new StatsDelta(5, 9_900, 100, 100, 0, 50_000, 0);

    for (int i = 0; i < 120; i++) {
      assertThat(after(1, rejected, null)).containsExactly(ABSENT_SURGE);
    }
    after(100, rejected, null);
    assertThat(after(1, rejected, null)).isEmpty();
  }

  @Test
  void aCacheThatAlwaysHasManyAbsentKeysHasNoSurge() {
    assertThat(after(100, window(9_000, 1_000, 1_000, 0), null)).isEmpty();
  }

  @Test
  void manyWaitersAreContention() {
    after(4, WARM, null);

    assertThat(after(3, window(9_800, 100, 0, 99), null)).isEmpty();
    assertThat(after(1, window(9_800, 100, 0, 100), null)).isEmpty();
    assertThat(after(1, window(9_800, 100, 0, 100), null)).containsExactly(LEASE_CONTENTION);
  }

  @Test
  void aHotKeyIsNewForAMinuteAndIsNotNamed() {
    after(4, WARM, new Rate("home", 1_500));
    Rate sale = new Rate("sale", 1_800);

    assertThat(rules.evaluate(WARM, sale))
        .extracting(AlertCondition::text)
        .containsExactly("One key has 1800 reads a second.");
    assertThat(after(11, WARM, sale)).containsExactly(HOT_KEY);
    assertThat(after(1, WARM, sale)).isEmpty();
    assertThat(after(1, window(500_000, 100, 0, 0), new Rate("oneOfMany", 1_800))).isEmpty();
  }

  /** Whatever fired in any of the windows. */
  private List<AlertKind> after(int windows, StatsDelta each, Rate hottest) {
    return IntStream.range(0, windows)
        .boxed()
        .flatMap(i -> rules.evaluate(each, hottest).stream())
        .map(AlertCondition::kind)
        .distinct()
        .toList();
  }

  private static StatsDelta window(long hits, long misses, long absent, long waits) {
    return new StatsDelta(5, hits, misses, misses, absent, 0, waits);
  }
}
