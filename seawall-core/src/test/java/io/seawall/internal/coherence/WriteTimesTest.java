package io.seawall.internal.coherence;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.entry.Lifetime;
import io.seawall.internal.time.NodeClock;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WriteTimesTest {
  @Test
  void itNeverDatesAWriteTooEarlyAndKnowsTheNewestExactly() {
    long[] keys = new Random(1).longs(500_000).toArray();
    WriteTimes times = new WriteTimes();
    for (int i = 0; i < keys.length; i++) {
      times.record(keys[i], NodeClock.toNanos(i / 100));
    }

    assertThat(IntStream.range(0, keys.length).filter(i -> times.latest(keys[i]) < i / 100))
        .isEmpty();
    assertThat(IntStream.range(380_000, keys.length).filter(i -> times.latest(keys[i]) != i / 100))
        .isEmpty();
    assertThat(times.known(keys[0])).isEqualTo(Lifetime.NEVER);
  }
}
