package io.seawall.reading;

import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.ids;
import static io.seawall.testing.Fleet.results;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.seawall.GuardedCache;
import io.seawall.LoadRejectedException;
import io.seawall.Seawall;
import io.seawall.Transactions.Transaction;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** With {@code mergeLoads}, single misses of one moment share a query. */
@ParameterizedClass
@EnumSource(names = {"NO_REDIS", "STANDALONE"})
class MergedLoadTest {
  private static final long BAD = 13;
  private static final long NO_TTL = 14;
  private static final long SLOW_TO_STORE = 15;

  @RegisterExtension final Fleet fleet = new Fleet().frozen();
  private final List<Set<Long>> queries = new CopyOnWriteArrayList<>();
  private final ThreadLocal<String> tenant = ThreadLocal.withInitial(() -> "a");
  private final ThreadLocal<Transaction> transaction = new ThreadLocal<>();
  private final Gate storing = new Gate();
  private GuardedCache<Long, String> cache;
  private Gate firstQuery;

  @Parameter Deployment deployment;

  @BeforeEach
  void startWithOneQueryRunning() {
    Seawall node = fleet.on(deployment).node(it -> it.transactions(transaction::get));
    cache =
        fleet.audited(
            node.cache("rows", Long.class, String.class)
                .jitter(0)
                .ttl(this::ttlOf)
                .keyEncoder(id -> (tenant.get() + id).getBytes(UTF_8))
                .mergeLoads()
                .build(this::findAll, 10));
    firstQuery = fleet.database.pauseNext();
    fleet.start(() -> cache.get(1_000L));
    firstQuery.awaitArrival();
  }

  @AfterEach
  void endTheFirstQuery() {
    firstQuery.open();
  }

  private Map<Long, String> findAll(Set<Long> ids) throws Throwable {
    queries.add(ids);
    if (ids.contains(BAD)) {
      throw new IllegalArgumentException("bad key");
    }
    return fleet.database.findAll(ids).keySet().stream()
        .collect(Collectors.toMap(id -> id, id -> tenant.get() + id));
  }

  private Duration ttlOf(long id, String value) {
    if (id == SLOW_TO_STORE) {
      storing.pass();
    }
    return id == NO_TTL ? null : ofMinutes(30);
  }

  private List<Future<String>> read(String as, long first, long last) {
    return ids(first, last).stream()
        .map(
            id ->
                fleet.start(
                    () -> {
                      tenant.set(as);
                      return cache.get(id);
                    }))
        .toList();
  }

  @Test
  void missesThatArriveDuringAQueryShareTheNext() throws Exception {
    List<Future<String>> reads = read("a", 0, 3);
    CompletableFuture<String> async = cache.getAsync(4L);
    fleet.awaitWaiters(5);

    firstQuery.open();

    assertThat(results(reads)).containsExactly(null, "a1", "a2", "a3");
    assertThat(async.get()).isEqualTo("a4");
    assertThat(queries).containsExactly(Set.of(1_000L), Set.copyOf(ids(0, 4)));
  }

  @Test
  void aFullBatchDoesNotWait() throws Exception {
    assertThat(results(read("a", 1, 10))).hasSize(10);
    assertThat(queries).containsExactly(Set.of(1_000L), Set.copyOf(ids(1, 10)));
  }

  @Test
  void aSlowQueryDelaysTheNextOnlyBriefly() throws Exception {
    List<Future<String>> reads = read("a", 1, 2);
    fleet.awaitWaiters(2);

    fleet.skip(ofMillis(60));

    assertThat(results(reads)).containsExactly("a1", "a2");
  }

  @Test
  void theNextQueryDoesNotWaitUntilTheValuesAreStored() throws Exception {
    Future<String> slowToStore = read("a", SLOW_TO_STORE, SLOW_TO_STORE).get(0);
    firstQuery.open();
    storing.awaitArrival();

    assertThat(read("a", 1, 1).get(0).get(5, TimeUnit.SECONDS)).isEqualTo("a1");

    storing.open();
    assertThat(slowToStore.get()).isEqualTo("a" + SLOW_TO_STORE);
  }

  @Test
  void tenantsNeverShareAQuery() throws Exception {
    List<Future<String>> a = read("a", 1, 3);
    List<Future<String>> b = read("b", 3, 5);
    fleet.awaitWaiters(6);

    firstQuery.open();

    assertThat(results(a)).containsExactly("a1", "a2", "a3");
    assertThat(results(b)).containsExactly("b3", "b4", "b5");
    assertThat(queries).hasSize(3);
  }

  @Test
  void aTransactionAndAnotherLoaderRunTheirOwnQueries() {
    List<Future<String>> waiting = read("a", 1, 2);
    fleet.awaitWaiters(2);
    assertThat(cache.get(3L, id -> "own")).isEqualTo("own");
    transaction.set(
        new Transaction() {
          @Override
          public boolean isReadOnly() {
            return true;
          }

          @Override
          public Duration age() {
            return Duration.ZERO;
          }

          @Override
          public void afterCompletion(Consumer<Boolean> committed) {}
        });

    assertThat(cache.get(4L)).isEqualTo("a4");

    assertThat(queries).containsExactly(Set.of(1_000L), Set.of(4L));
    assertThat(waiting).noneMatch(Future::isDone);
  }

  @Test
  void oneBadKeyFailsOnlyItsOwnCallers() throws Exception {
    List<Future<String>> good = read("a", 10, 12);
    Future<String> bad = read("a", BAD, BAD).get(0);
    fleet.awaitWaiters(4);

    firstQuery.open();

    assertThat(results(good)).containsExactly("a10", "a11", "a12");
    assertThatThrownBy(bad::get).hasRootCauseMessage("bad key");
  }

  @Test
  void soDoesAKeyWhoseValueCannotBeStored() throws Exception {
    Future<String> leader = read("a", 1, 1).get(0);
    fleet.awaitWaiters(1);
    Future<String> bad = read("a", NO_TTL, NO_TTL).get(0);
    fleet.awaitWaiters(2);

    firstQuery.open();

    assertThat(leader.get()).isEqualTo("a1");
    assertThatThrownBy(bad::get).hasMessageContaining("ttl function");
  }

  /** Each refused leader chooses the next. On one thread, that would overflow its stack. */
  @Test
  void manyLeadersCanBeRefusedInARow() {
    Seawall node = fleet.on(Deployment.NO_REDIS).nodeWithPermits(1);
    GuardedCache<Long, String> busy =
        fleet.audited(
            node.cache("busy", Long.class, String.class).mergeLoads().build(this::findAll, 1_000));
    Gate hung = fleet.database.pauseNext();
    busy.getAsync(2_000L);
    hung.awaitArrival();
    List<Future<Throwable>> callers =
        ids(100, 799).stream()
            .map(id -> fleet.start(() -> catchThrowable(() -> busy.get(id))))
            .toList();
    fleet.awaitWaiters(700);

    fleet.skipAndTick(ofSeconds(6));

    assertThat(callers)
        .allSatisfy(
            caller ->
                assertThat(caller.get(20, TimeUnit.SECONDS))
                    .isInstanceOf(LoadRejectedException.class));
    hung.open();
  }

  @Test
  void backgroundRefreshesShareAQuery() {
    GuardedCache<Long, String> refreshed =
        fleet.audited(
            fleet
                .node()
                .cache("refreshed", Long.class, String.class)
                .jitter(0)
                .backgroundRefresh()
                .mergeLoads()
                .build(this::findAll, 10));
    refreshed.getAll(ids(1, 5));
    fleet.skip(ofMinutes(29));
    Gate running = fleet.database.pauseNext();
    refreshed.get(1L);
    running.awaitArrival();
    ids(2, 5).forEach(refreshed::get);
    eventually().until(() -> refreshed.stats().flights() == 5);

    running.open();

    eventually().until(() -> refreshed.stats().loadedKeys() == 10);
  }

  @Test
  void aRefreshJoinsTheNextQueryWithoutHoldingItsCaller() throws Exception {
    cache.getAll(ids(1, 2));
    firstQuery.open();
    eventually().until(() -> cache.stats().flights() == 0);
    fleet.skip(ofMinutes(29));
    Gate running = fleet.database.pauseNext();
    Future<String> first = read("a", 7, 7).get(0);
    running.awaitArrival();

    assertThat(List.of(cache.get(1L), cache.get(2L))).containsExactly("a1", "a2");
    Future<String> next = read("a", 8, 8).get(0);
    fleet.awaitWaiters(1);
    running.open();

    assertThat(List.of(first.get(), next.get())).containsExactly("a7", "a8");
    assertThat(queries).last().isEqualTo(Set.of(1L, 2L, 8L));
  }
}
