package io.seawall.reading;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.AsyncLoader;
import io.seawall.GuardedCache;
import io.seawall.LoadRejectedException;
import io.seawall.Seawall;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code getAsyncHere} keeps its caller's thread for as long as its loader may be needed. */
class HandoffTest {
  private static final AsyncLoader<Long, String> THREAD_NAME =
      (key, control) -> completedFuture(Thread.currentThread().getName());

  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);

  private final CompletableFuture<String> stage = new CompletableFuture<>();
  private final String me = Thread.currentThread().getName();

  @ParameterizedTest
  @EnumSource(names = {"NO_REDIS", "STANDALONE"})
  void theLoaderRunsHereAndAFinishedStageGivesAFinishedFuture(Deployment deployment) {
    fleet.on(deployment);

    assertThat(names(fleet.node()).getAsyncHere(1L, THREAD_NAME)).isCompletedWithValue(me);
  }

  @Test
  void neitherTheLeaderNorAPassengerWaitsForAnUnfinishedStage() {
    GuardedCache<Long, String> names = names(fleet.node());
    var leader = names.getAsyncHere(1L, (key, control) -> stage);
    var passenger = names.getAsyncHere(1L, THREAD_NAME);
    stage.complete("shared");

    assertThat(leader.join()).isEqualTo("shared");
    assertThat(passenger.join()).isEqualTo("shared");
    assertThat(names(fleet.node()).getAsyncHere(1L, THREAD_NAME)).isCompletedWithValue("shared");
  }

  @Test
  void aWriteSeparatesTheReadsThatBeganBeforeItFromThoseAfter() {
    GuardedCache<Long, String> names = names(fleet.node());
    var leader = names.getAsyncHere(1L, (key, control) -> stage);
    var passenger = names.getAsyncHere(1L, THREAD_NAME);
    names.invalidate(1L);

    assertThat(names.getAsyncHere(1L, THREAD_NAME)).isCompletedWithValue(me);
    stage.complete("old");
    assertThat(leader.join()).isEqualTo("old");
    assertThat(passenger.join()).isEqualTo("old");
    assertThat(names.get(1L)).isEqualTo(me);
  }

  @Test
  void aPassengerWhoseThreadHasLeftDoesNotLoadOnAnother() {
    GuardedCache<Long, String> names = names(fleet.node());
    var leader = names.getAsyncHere(1L, (key, control) -> stage);
    var passenger = names.getAsyncHere(1L, THREAD_NAME);
    stage.cancel(false);

    assertThatThrownBy(passenger::join).hasCauseInstanceOf(LoadRejectedException.class);
    Fleet.eventually().until(leader::isCompletedExceptionally);
  }

  @Test
  void aCallerStaysWhileAnotherNodeLoadsAndTakesOverOnItsOwnThread() throws Exception {
    var failing = names(fleet.node()).getAsyncHere(1L, (key, control) -> stage);
    GuardedCache<Long, String> other = names(fleet.node());
    Future<Boolean> loadedOnItsThread =
        fleet.start(
            () ->
                other
                    .getAsyncHere(1L, THREAD_NAME)
                    .join()
                    .equals(Thread.currentThread().getName()));
    fleet.awaitWaiters(1);
    stage.completeExceptionally(new IllegalArgumentException());

    assertThat(loadedOnItsThread.get()).isTrue();
    assertThatThrownBy(failing::join).hasCauseInstanceOf(IllegalArgumentException.class);
  }

  private GuardedCache<Long, String> names(Seawall node) {
    return fleet.audited(node.cache("names", Long.class, String.class).build(key -> "own loader"));
  }
}
