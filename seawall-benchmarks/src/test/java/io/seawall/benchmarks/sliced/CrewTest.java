package io.seawall.benchmarks.sliced;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.client.Product;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class CrewTest {
  private static final Duration NEVER_UP = Duration.ofHours(1);

  @Test
  void countsEveryOperationAndRepeatsNoStepAcrossSlices() throws Exception {
    Set<Long> steps = ConcurrentHashMap.newKeySet();
    try (Crew crew = new Crew(step -> steps.add(step) ? 3 : 1, 8)) {
      long operations =
          crew.work(Duration.ofMillis(2)).operations() + crew.work(Duration.ZERO).operations();

      assertThat(operations).isPositive().isEqualTo(3L * steps.size());
    }
  }

  @Test
  void aSliceEndsWhenItsJobRunsOut() throws Exception {
    AtomicLong left = new AtomicLong(100);
    try (Crew crew = new Crew(step -> left.getAndDecrement() > 0 ? 1 : 0, 8)) {
      assertThat(crew.work(NEVER_UP).operations()).isEqualTo(100);
    }
  }

  @Test
  void oneWrongAnswerFailsTheSlice() {
    Product first = Catalogue.product(Catalogue.key(0));
    try (Crew crew = new Crew(step -> Stage.expect(step == 50 ? 1 : 0, first), 8)) {
      assertThatThrownBy(() -> crew.work(NEVER_UP)).hasMessageContaining("product-1 reads as");
    }
  }
}
