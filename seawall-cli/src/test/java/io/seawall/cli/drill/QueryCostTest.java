package io.seawall.cli.drill;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryCostTest {
  @ParameterizedTest
  @CsvSource({"1, 1, 100", "1, 4, 100", "1, 16, 800", "1, 64, 6400", "51, 1, 150"})
  void furtherKeysAndQueriesBeyondTheCapacityCostTime(int keys, int atOnce, long millis) {
    assertThat(new QueryCost(Duration.ofMillis(100), 4).millis(keys, atOnce)).isEqualTo(millis);
  }
}
