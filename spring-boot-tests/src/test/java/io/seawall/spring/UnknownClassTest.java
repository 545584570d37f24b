package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import org.joda.time.MonthDay;
import org.junit.jupiter.api.Test;
import org.springframework.cache.Cache;

class UnknownClassTest extends TwoNodes {
  @Test
  void aNodeThatOnlyReadsALibrarysClassNamesItAndTheSettingOnce() {
    Apps.cache(APP_A, "direct").put(id, new MonthDay(2, 29));
    Cache onB = Apps.cache(APP_B, "direct");

    String log =
        Apps.logOf(
            () -> {
              assertThat(onB.get(id)).isNull();
              assertThat(onB.get(id)).isNull();
            });

    assertThat(log).containsOnlyOnce("org.joda.time.MonthDay").contains("allow-types");
  }
}
