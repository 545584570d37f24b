package io.seawall.cli.drill;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class QueryMeterTest {
  private long millis;
  private final QueryMeter meter = new QueryMeter(() -> millis * 1_000_000);

  @Test
  void aQueryShowsInEveryStepThatItLasts() {
    meter.begin("a");
    meter.begin("a");
    meter.begin("b");
    meter.end("b", false);
    millis = 250;
    meter.end("a", true);
    meter.end("a", true);
    millis = 400;
    meter.begin("a");

    assertThat(meter.timeline())
        .isEqualTo(new Timeline(100, List.of(3, 0, 0, 0, 1), List.of(3, 2, 2, 0, 1)));
    assertThat(meter.queries()).isEqualTo(4);
    assertThat(meter.peak()).isEqualTo(3);
    assertThat(meter.overlapping()).isEqualTo(1);
    assertThat(meter.failed()).isEqualTo(1);
  }
}
