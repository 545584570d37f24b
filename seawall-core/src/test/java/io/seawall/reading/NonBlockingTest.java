package io.seawall.reading;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.GuardedCache;
import io.seawall.LoadControl;
import io.seawall.LoadFailedException;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Asynchronous loaders and writes, peeks, and a loader's veto. */
class NonBlockingTest {
  @RegisterExtension final Fleet fleet = new Fleet();

  @BeforeEach
  void useRedis() {
    fleet.on(Deployment.STANDALONE);
  }

  @Test
  void anAsynchronousLoaderHoldsItsPermitAndLeaseUntilItsStageEnds() {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> a = fleet.rows(node, builder -> builder);
    GuardedCache<Long, Row> b = fleet.rows();
    CompletableFuture<Row> stage = new CompletableFuture<>();
    CompletableFuture<Row> first = a.getAsync(1L, (id, control) -> stage);
    eventually().until(() -> a.stats().loads() == 1);
    CompletableFuture<Row> second = b.getAsync(1L);
    fleet.awaitWaiters(1);
    assertThat(node.status().sources().get(0).running()).isEqualTo(1);

    stage.complete(new Row(1, 7));
    assertThat(first.join()).isEqualTo(new Row(1, 7)).isEqualTo(second.join());
    assertThat(fleet.database.queries()).isZero();
  }

  @Test
  void aFailedStageIsAFailedLoad() {
    IOException down = new IOException("down");
    CompletableFuture<Row> read =
        fleet.rows().getAsync(1L, (id, control) -> CompletableFuture.failedFuture(down));

    assertThatThrownBy(read::join)
        .cause()
        .isInstanceOf(LoadFailedException.class)
        .hasCauseReference(down);
  }

  @Test
  void aVetoedResultIsNotStoredAndIsNotStale() {
    GuardedCache<Long, Row> cache = fleet.rows();
    Lookup<Row> lookup =
        cache.lookup(
            1L,
            id -> {
              LoadControl.current().doNotStore();
              return new Row(1, 7);
            });

    assertThat(lookup).isEqualTo(new Lookup<>(new Row(1, 7), Origin.SOURCE, false));
    assertThat(cache.peek(1L)).isNull();
    assertThatThrownBy(LoadControl::current).hasMessageContaining("No loader is running");
  }

  @Test
  void aPeekTellsAMissFromAnAbsentRowAndLoadsNothing() {
    GuardedCache<Long, Row> a = fleet.rows();
    GuardedCache<Long, Row> b = fleet.rows();
    assertThat(b.peekAsync(-1L).join()).isNull();
    a.putAsync(-1L, null).join();

    assertThat(b.peek(-1L)).isEqualTo(new Lookup<Row>(null, Origin.REDIS, false));
    assertThat(fleet.database.queries()).isZero();
  }

  @Test
  void aWriteThatIsNotAwaitedIsSeenByTheNextReadOnItsNode() {
    FaultProxy link = fleet.using(FaultProxy.to(Deployment.standaloneServer().port()));
    GuardedCache<Long, Row> cache =
        fleet
            .on(() -> RedisSettings.of(link.uri()).timeout(Fleet.PATIENT))
            .rows(builder -> builder.sourceLag(Duration.ZERO));
    cache.invalidate(1L);
    assertSeenAtOnce(cache, link, () -> cache.invalidateAsync(1L));
    assertSeenAtOnce(cache, link, cache::clearAsync);
  }

  private void assertSeenAtOnce(
      GuardedCache<Long, Row> cache, FaultProxy link, Supplier<CompletableFuture<Void>> write) {
    cache.get(1L);
    Row updated = fleet.database.update(1);
    link.holdReplies();
    CompletableFuture<Void> written = write.get();
    CompletableFuture<Row> read = cache.getAsync(1L);
    assertThat(written).isNotDone();
    link.release();

    assertThat(read.join()).isEqualTo(updated);
    written.join();
  }
}
