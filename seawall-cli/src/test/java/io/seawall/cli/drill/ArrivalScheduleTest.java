package io.seawall.cli.drill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ArrivalScheduleTest {
  private static final int READS = 1000;

  @Test
  void readsKeepTheirScheduledTimesWhileEveryThreadIsHeld() throws Exception {
    List<Long> offsets = offsetsBehindAHeldRead();

    assertThat(offsets).hasSize(READS).isSorted().isEqualTo(offsetsBehindAHeldRead());
    assertThat(offsets.get(READS - 1)).isBetween(90_000_000L, 110_000_000L);
  }

  @Test
  void aReadIsDroppedAfterFiveSecondsInTheQueue() {
    assertThatNoException().isThrownBy(() -> ArrivalSchedule.checkStillWanted(1, 5_000_000_001L));
    assertThatThrownBy(() -> ArrivalSchedule.checkStillWanted(1, 5_000_000_002L))
        .hasMessage("no thread was free for 5 s");
  }

  /** The only thread is held until the last read has arrived. */
  private static List<Long> offsetsBehindAHeldRead() throws Exception {
    CompletableFuture<Boolean> allArrived = new CompletableFuture<>();
    AtomicInteger arrived = new AtomicInteger();
    BooleanSupplier more = () -> arrived.incrementAndGet() < READS || !allArrived.complete(true);
    List<Long> times = new CopyOnWriteArrayList<>();
    ArrivalSchedule schedule = new ArrivalSchedule(10_000, 1);
    try {
      schedule
          .arriving(
              more,
              (caller, arrival) -> {
                allArrived.join();
                times.add(arrival);
              })
          .run();
    } finally {
      schedule.stop();
    }
    return times.stream().map(time -> time - times.get(0)).toList();
  }
}
