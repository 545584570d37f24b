package io.seawall.cli.drill;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class QueryMeterTest {
  private long millis;
  private final QueryMeter meter = new QueryMeter(() -> millis * 1_000_000);

  @Test
  void aQueryShowsInEveryStepThatItLasts() {
    meter.begin(Set.of("a"));
    meter.begin(Set.of("a"));
    meter.begin(Set.of("b"));
    meter.end(Set.of("b"), false);
    millis = 250;
    meter.end(Set.of("a"), true);
    meter.end(Set.of("a"), true);
    millis = 400;
    meter.begin(Set.of("a"));

    assertThat(meter.timeline())
        .isEqualTo(new Timeline(100, List.of(3, 0, 0, 0, 1), List.of(3, 2, 2, 0, 1)));
    assertThat(meter.queries()).isEqualTo(4);
    assertThat(meter.peak()).isEqualTo(3);
    assertThat(meter.overlapping()).isEqualTo(1);
    assertThat(meter.failed()).isEqualTo(1);
  }

  @Test
  void aBulkQueryIsOneQueryAndOverlapsOnAnyOfItsKeys() {
    meter.begin(Set.of("a", "b", "c"));
    meter.begin(Set.of("b", "c", "d"));
    meter.end(Set.of("a", "b", "c"), true);
    meter.begin(Set.of("a"));

    assertThat(meter.queries()).isEqualTo(3);
    assertThat(meter.peak()).isEqualTo(2);
    assertThat(meter.overlapping()).isEqualTo(1);
  }
}
