package io.seawall.writing;

import static io.seawall.testing.Fleet.results;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.GuardedCache;
import io.seawall.LoadRejectedException;
import io.seawall.Loader;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.Transactions;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(names = {"NO_REDIS", "STANDALONE"})
class TransactionTest {
  private static final Row COMMITTED = new Row(1, 1);
  private static final Row UNCOMMITTED = new Row(1, 99);

  @RegisterExtension final Fleet fleet = new Fleet();
  private final Database database = fleet.database;
  private final ThreadLocal<Unit> current = new ThreadLocal<>();
  private GuardedCache<Long, Row> cache;

  @Parameter Deployment deployment;

  /** A transaction on the calling thread. */
  private final class Unit implements Transactions.Transaction {
    final List<Consumer<Boolean>> actions = new ArrayList<>();
    final boolean readOnly;
    final long began = System.nanoTime();
    Duration skipped = Duration.ZERO;

    Unit(boolean readOnly) {
      this.readOnly = readOnly;
      current.set(this);
    }

    @Override
    public boolean isReadOnly() {
      return readOnly;
    }

    @Override
    public Duration age() {
      return skipped.plusNanos(System.nanoTime() - began).plusMillis(1);
    }

    @Override
    public void afterCompletion(Consumer<Boolean> action) {
      actions.add(action);
    }

    void end(Boolean committed) {
      actions.forEach(action -> action.accept(committed));
      current.remove();
    }
  }

  @BeforeEach
  void build() {
    Seawall node =
        fleet
            .on(deployment)
            .node(
                builder ->
                    builder
                        .transactions(current::get)
                        .source("default", source -> source.maxConcurrentLoads(1)));
    cache = fleet.rows(node, builder -> builder.sourceLag(Duration.ofMinutes(1)));
  }

  private <T> T outside(Callable<T> work) throws Exception {
    return fleet.start(work).get();
  }

  @Test
  void aLoadersStageThatNeverEndsDoesNotHoldTheTransactionForEver() {
    CompletableFuture<Row> stage = new CompletableFuture<>();
    Future<Row> caller =
        fleet.start(
            () -> {
              new Unit(true);
              return cache.getAsyncHere(1L, (key, control) -> stage).join();
            });
    Fleet.eventually().until(() -> stage.getNumberOfDependents() > 0);

    fleet.skip(Duration.ofMinutes(1));

    assertThatThrownBy(() -> caller.get(20, TimeUnit.SECONDS))
        .hasRootCauseInstanceOf(LoadRejectedException.class);
    stage.complete(COMMITTED);
  }

  @Test
  void aPartOfALoaderThatIsInATransactionWaitsForNoTurn() throws Exception {
    Gate first = database.pauseNext();
    Loader<Long, Row> twoParts =
        id -> {
          CompletableFuture<Row> holdsTheTurn = cache.getAsync(2L);
          first.awaitArrival();
          Unit unit = new Unit(true);
          try {
            return cache.get(1L);
          } finally {
            unit.end(true);
            first.open();
            holdsTheTurn.join();
          }
        };

    assertThat(outside(() -> cache.get(0L, twoParts))).isEqualTo(COMMITTED);
  }

  @Test
  void anInvalidationWaitsForTheCommitWhileTheTransactionReadsItsOwnWrite() throws Exception {
    cache.get(1L);
    Unit unit = new Unit(false);
    cache.invalidate(1L);

    assertThat(cache.peek(1L)).isNull();
    assertThat(cache.get(1L, id -> UNCOMMITTED)).isEqualTo(UNCOMMITTED);
    assertThat(outside(() -> cache.lookup(1L)))
        .isEqualTo(new Lookup<>(COMMITTED, Origin.LOCAL, false));

    database.update(1);
    unit.end(true);
    assertThat(cache.get(1L)).isEqualTo(new Row(1, 2));
  }

  @Test
  void aRollbackLeavesNothingOfItsPutsLoadsAndClears() throws Exception {
    cache.get(1L);
    Unit unit = new Unit(false);
    cache.get(2L, id -> UNCOMMITTED);
    cache.clear();
    assertThat(cache.peek(1L)).isNull();
    cache.put(1L, UNCOMMITTED);
    assertThat(cache.get(1L)).isEqualTo(UNCOMMITTED);
    assertThat(outside(() -> cache.get(1L))).isEqualTo(COMMITTED);
    unit.end(false);

    assertThat(cache.peek(1L).value()).isEqualTo(COMMITTED);
    assertThat(cache.peek(2L)).isNull();
  }

  @Test
  void aPutTakesEffectAtTheCommitAndIsOnlyAnInvalidationIfTheOutcomeIsUnknown() {
    Unit unit = new Unit(false);
    cache.put(1L, new Row(1, 2));
    unit.end(true);
    assertThat(cache.peek(1L).value()).isEqualTo(new Row(1, 2));

    unit = new Unit(false);
    cache.put(1L, UNCOMMITTED);
    unit.end(null);
    assertThat(cache.peek(1L)).isNull();
  }

  @Test
  void theNowVariantsActBeforeTheCommitAndAgainAfterIt() throws Exception {
    for (Runnable write : List.<Runnable>of(() -> cache.invalidateNow(1L), cache::clearNow)) {
      cache.get(1L);
      Unit unit = new Unit(false);
      write.run();
      assertThat(outside(() -> cache.lookup(1L).origin())).isEqualTo(Origin.SOURCE);
      unit.end(true);
      assertThat(cache.peek(1L)).isNull();
    }
  }

  @Test
  void whatAWritingTransactionLoadsIsStoredAtItsCommitUnlessAWriteOvertookIt() throws Exception {
    Unit unit = new Unit(false);
    cache.getAll(List.of(1L, 2L));
    assertThat(outside(() -> cache.peek(1L))).isNull();
    database.update(2);
    outside(() -> cache.invalidateAsync(2L).join());
    unit.end(true);

    assertThat(cache.peek(1L).value()).isEqualTo(COMMITTED);
    assertThat(cache.peek(2L)).isNull();
  }

  @Test
  void aWritingTransactionReusesItsOwnLoadUntilTheKeyIsWritten() throws Exception {
    Unit unit = new Unit(false);
    Fleet.eventually().until(() -> cache.lookup(1L).origin(), Origin.LOCAL::equals);
    Row updated = database.update(1);
    outside(() -> cache.invalidateAsync(1L).join());

    assertThat(cache.get(1L)).isEqualTo(updated);
    unit.end(false);
  }

  @Test
  void aSnapshotFromBeforeAnInvalidationIsNotStored() throws Exception {
    Unit unit = new Unit(true);
    database.update(1);
    outside(() -> cache.invalidateAsync(1L).join());

    assertThat(cache.get(1L, id -> COMMITTED)).isEqualTo(COMMITTED);
    assertThat(outside(() -> cache.peek(1L))).isNull();

    unit.skipped = Duration.ofMinutes(2);
    cache.get(2L);
    unit.end(true);
    assertThat(cache.peek(1L)).isNull();
    assertThat(cache.peek(2L)).as("too old to know whether it was written").isNull();
  }

  /**
   *
   *
   * <pre>
   * writer        writes ......... the source has settled
   * transaction          begins on a lagging replica ...... loads the old row
   * </pre>
   */
  @Test
  void aSnapshotFromBeforeTheSourceSettledDoesNotOutliveThat() {
    database.update(1);
    cache.invalidate(1L);
    fleet.skip(Duration.ofSeconds(70));
    Unit unit = new Unit(true);
    unit.skipped = Duration.ofSeconds(30);
    Fleet.eventually()
        .pollDelay(Duration.ofMillis(50))
        .until(() -> cache.get(1L, id -> COMMITTED) != null);
    unit.end(true);

    fleet.skip(Duration.ofSeconds(1));
    assertThat(cache.get(1L)).isEqualTo(new Row(1, 2));
  }

  @Test
  void aLoadThatReadAnUncommittedPutIsNotStored() {
    Unit unit = new Unit(true);
    cache.put(1L, UNCOMMITTED);
    assertThat(cache.get(2L, id -> cache.get(1L))).isEqualTo(UNCOMMITTED);
    unit.end(false);

    assertThat(cache.peek(2L)).isNull();
  }

  @Test
  void readOnlyTransactionsShareOneLoad() throws Exception {
    Gate load = database.pauseNext();
    Callable<Row> reader =
        () -> {
          Unit unit = new Unit(true);
          try {
            return cache.get(1L);
          } finally {
            unit.end(true);
          }
        };
    Future<Row> first = fleet.start(reader);
    load.awaitArrival();
    List<Future<Row>> others = fleet.start(2, reader);
    Fleet.eventually().until(() -> cache.stats().waits() == 2);
    load.open();

    assertThat(results(others)).containsOnly(first.get());
    assertThat(database.queries()).isEqualTo(1);
  }

  /** The paused load has the only permit, and stands for one that waits for a connection. */
  @Test
  void aTransactionWaitsNeitherForAPermitNorForALoaderWithoutAConnection() throws Exception {
    Gate load = database.pauseNext();
    Future<Row> plain = fleet.start(() -> cache.get(1L));
    load.awaitArrival();

    Unit unit = new Unit(true);
    assertThat(cache.getAll(List.of(1L, 2L))).hasSize(2);
    unit.end(true);
    assertThat(cache.stats().waits()).isZero();
    load.open();
    assertThat(plain.get()).isEqualTo(COMMITTED);
  }
}
