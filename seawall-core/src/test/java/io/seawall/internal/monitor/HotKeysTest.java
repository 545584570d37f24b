package io.seawall.internal.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.seawall.internal.monitor.HotKeys.Rate;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sample finds the hot keys among very many others. */
class HotKeysTest {
  private final HotKeys hot = new HotKeys();

  @Test
  void tenKeysWithHalfAPercentEachStandOutAmongMillionsThatComeOnce() {
    Random random = new Random(1);
    int reads = 2_000_000;
    for (long i = 0; i < reads; i++) {
      hot.sample.note(random.nextInt(20) == 0 ? -1L - random.nextInt(10) : i);
    }

    hot.endWindow(window(reads));

    List<Rate> top = hot.ranking().subList(0, 10);
    assertThat(top).allMatch(rate -> (Long) rate.key() < 0);
    assertThat(top).allSatisfy(rate -> assertThat(rate.perSecond()).isBetween(1_400.0, 2_600.0));
    assertThat(hot.ranking()).hasSize(100);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 7, 16, 64})
  void keysThatAreReadInACycleGetEqualShares(int keys) {
    int reads = 2_000_000;
    for (int ticket = 0; ticket < reads; ticket++) {
      hot.sample.note(ticket % keys, ticket);
    }

    hot.endWindow(window(reads));

    assertThat(hot.ranking())
        .hasSize(keys)
        .allSatisfy(
            rate ->
                assertThat(rate.perSecond()).isCloseTo(reads / 5.0 / keys, withinPercentage(5)));
  }

  @Test
  void aKeyThatIsNoLongerReadFadesAway() {
    hot.sample.note("old");
    assertThat(hot.endWindow(window(500))).isEqualTo(new Rate("old", 100));

    hot.sample.note("new");
    assertThat(hot.endWindow(window(500))).isEqualTo(new Rate("new", 100));
    assertThat(hot.ranking()).extracting(Rate::key).containsExactly("new", "old");

    for (int i = 0; i < 120; i++) {
      assertThat(hot.endWindow(window(0))).isNull();
    }
    assertThat(hot.ranking()).isEmpty();
  }

  private static StatsDelta window(long reads) {
    return new StatsDelta(5, reads, 0, 0, 0, 0, 0);
  }
}
