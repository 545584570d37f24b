package io.seawall.internal.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class BlockingDriverTest {
  @Test
  void theStepsOfACallThatRanOutOfHeapFailSoThatTheirCleanUpRuns() {
    CompletableFuture<Void> reply = new CompletableFuture<>();
    AtomicReference<CompletableFuture<Void>> step = new AtomicReference<>();

    assertThatThrownBy(
            () ->
                BlockingDriver.await(
                    driver -> {
                      step.set(driver.after(reply, ignored -> Futures.done()));
                      throw new OutOfMemoryError();
                    }))
        .isInstanceOf(OutOfMemoryError.class);
    reply.complete(null);

    assertThat(step.get()).isCompletedExceptionally();
  }
}
