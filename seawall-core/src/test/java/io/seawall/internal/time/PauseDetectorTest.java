package io.seawall.internal.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PauseDetectorTest {
  private final PauseDetector detector = new PauseDetector();

  @Test
  void aLateFirstTickAndABusyMachineAreNoPause() {
    assertThat(LongStream.of(60_000, 60_010, 61_000, 62_400)).noneMatch(detector::hasJustResumed);
  }

  @Test
  void aPauseIsReportedForAMomentOnly() {
    assertThat(LongStream.of(0, 5_000, 5_300, 5_400).mapToObj(detector::hasJustResumed))
        .containsExactly(false, true, true, false);
  }
}
