package io.seawall.internal.local;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.time.NodeClock;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PauseGuardTest {
  private final CompletableFuture<Void> poll = new CompletableFuture<>();
  private volatile long lag;
  private final PauseGuard guard = new PauseGuard(new NodeClock(), () -> lag, () -> poll);

  @BeforeEach
  void fallBehindWithoutRunning() {
    guard.check();
    lag = 5_000;
    guard.check();
    assertThat(guard.isCurrent()).isFalse();
  }

  @Test
  void readingTheLogEndsTheWait() {
    CompletableFuture<?> caughtUp = guard.catchUp();

    lag = 0;
    poll.complete(null);

    assertThat(caughtUp).isCompleted();
    assertThat(guard.isCurrent()).isTrue();
  }

  @Test
  void oneFailedPollEndsTheWaitButDoesNotShowThatTheNodeIsCutOff() {
    poll.completeExceptionally(new IllegalStateException("closed during the pause"));

    assertThat(guard.catchUp()).isCompleted();
    assertThat(guard.isCurrent()).isFalse();
  }

  @Test
  void aNodeThatRunsAndStaysBehindIsCutOffAndServesAgain() {
    CompletableFuture<?> unanswered = guard.catchUp();

    eventually()
        .until(
            () -> {
              guard.check();
              return guard.isCurrent();
            });

    eventually().until(unanswered::isDone);
  }
}
