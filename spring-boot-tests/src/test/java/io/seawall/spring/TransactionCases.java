package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.seawall.Seawall;
import io.seawall.spring.Bank.Accounts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.cache.Cache;
import org.springframework.cache.support.SimpleValueWrapper;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** What transactions and the cache must agree on, for one database and isolation level. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class TransactionCases {
  private static final Map<Databases, List<ConfigurableApplicationContext>> FLEETS =
      new HashMap<>();
  private static final AtomicLong IDS = new AtomicLong();
  private static final Duration SOURCE_LAG = Duration.ofSeconds(1);
  private static final Source QUERIES = Accounts.AFTER_QUERY;

  private final ConfigurableApplicationContext app;
  private final Accounts here;
  private final Accounts there;
  private final JdbcTemplate jdbc;
  private final int isolation;
  private long id;

  TransactionCases(Databases database, int isolation) {
    var fleet = FLEETS.computeIfAbsent(database, TransactionCases::startFleet);
    app = fleet.get(0);
    here = app.getBean(Accounts.class);
    there = fleet.get(1).getBean(Accounts.class);
    jdbc = app.getBean(JdbcTemplate.class);
    this.isolation = isolation;
  }

  private static List<ConfigurableApplicationContext> startFleet(Databases database) {
    String[] fleet =
        Apps.fleet("bank.url=" + database.url(), "seawall.defaults.source-lag=" + SOURCE_LAG);
    return Stream.generate(() -> Apps.builder(fleet).sources(Bank.class, Apps.Small.class).run())
        .limit(2)
        .toList();
  }

  @BeforeEach
  void openAccount() {
    QUERIES.reset();
    id = newAccount();
  }

  @ParameterizedTest
  @CsvSource({
    "evict,true",
    "evict,false",
    "evict first,true",
    "evict first,false",
    "put,true",
    "put,false",
    "clear,true",
    "clear,false",
    "by hand,true",
    "by hand,false"
  })
  void onlyTheWriterSeesItsWriteUntilTheCommit(String form, boolean commit) {
    assertThat(List.of(here.balance(id), there.balance(id))).containsOnly(1);

    transaction(false)
        .executeWithoutResult(
            status -> {
              write(form);
              assertThat(here.balance(id)).isEqualTo(2);
              assertThat(outside(() -> List.of(here.balance(id), there.balance(id))))
                  .containsOnly(1);
              assertThat(here.balance(id)).isEqualTo(2);
              if (!commit) {
                status.setRollbackOnly();
              }
            });

    int expected = commit ? 2 : 1;
    assertThat(here.balance(id)).isEqualTo(expected);
    Apps.until(() -> there.balance(id) == expected);
  }

  @Test
  void aMethodThatReturnsAFutureStaysInItsCallersTransaction() {
    transaction(false)
        .executeWithoutResult(
            status -> {
              jdbc.update("update account set balance = 2 where id = ?", id);
              assertThat(here.balanceLater(id).join()).isEqualTo(2);
              assertThat(outside(() -> here.balanceLater(id).join())).isOne();
              status.setRollbackOnly();
            });

    assertThat(List.of(here.balance(id), there.balance(id))).containsOnly(1);
  }

  @Test
  void putIfAbsentHasOneWinnerAmongOpenTransactions() {
    Cache claims = Apps.cache(app, "claims");

    transaction(false)
        .executeWithoutResult(
            status -> {
              assertThat(claims.putIfAbsent(id, "first")).isNull();
              assertThat(
                      (Object)
                          outside(
                              () ->
                                  transaction(false)
                                      .execute(other -> claims.putIfAbsent(id, "second"))))
                  .isEqualTo(new SimpleValueWrapper("first"));
            });
  }

  @Test
  void anUncommittedRowThatNobodyAnnouncedIsNotShared() {
    transaction(false)
        .executeWithoutResult(
            status -> {
              jdbc.update("update account set balance = 2 where id = ?", id);
              assertThat(here.balance(id)).isEqualTo(2);
              assertThat(outside(() -> Apps.cache(app, "balances").get(id))).isNull();
              status.setRollbackOnly();
            });

    assertThat(List.of(here.balance(id), there.balance(id))).containsOnly(1);
  }

  @Test
  void aPutUndoneByASavepointIsNotStored() {
    TransactionTemplate nested = transaction(false);
    nested.setPropagationBehavior(TransactionDefinition.PROPAGATION_NESTED);

    transaction(false)
        .executeWithoutResult(
            outer -> {
              nested.executeWithoutResult(
                  inner -> {
                    here.setPutting(id, 2);
                    inner.setRollbackOnly();
                  });
              assertThat(here.balance(id)).isEqualTo(1);
            });

    assertThat(List.of(here.balance(id), there.balance(id))).containsOnly(1);
  }

  @Test
  void aNewInnerTransactionCommitsOnItsOwn() {
    long other = newAccount();
    TransactionTemplate inner = transaction(false);
    inner.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
    here.balance(other);

    transaction(false)
        .executeWithoutResult(
            outer -> {
              here.setPutting(id, 2);
              inner.executeWithoutResult(
                  status -> {
                    assertThat(here.balance(id)).isEqualTo(1);
                    here.set(other, 3);
                  });
              assertThat(outside(() -> here.balance(other))).isEqualTo(3);
              assertThat(here.balance(id)).isEqualTo(2);
              outer.setRollbackOnly();
            });

    assertThat(here.balance(id)).isEqualTo(1);
  }

  @Test
  void callbacksAfterTheCommitFindTheCacheUpToDate() {
    here.balance(id);
    AtomicInteger seen = new AtomicInteger();

    transaction(false)
        .executeWithoutResult(
            status -> {
              TransactionSynchronizationManager.registerSynchronization(
                  new TransactionSynchronization() {
                    @Override
                    public void afterCommit() {
                      seen.set(outside(() -> here.balance(id)));
                    }
                  });
              here.set(id, 2);
            });

    assertThat(seen).hasValue(2);
  }

  /** The second key is read when the write's tombstone has gone, so only the age can tell. */
  @Test
  void aRowFromAnOldSnapshotDoesNotOutliveTheSourceLag() {
    long late = newAccount();
    int inSnapshot = isolation == TransactionDefinition.ISOLATION_REPEATABLE_READ ? 1 : 2;

    transaction(true)
        .executeWithoutResult(
            status -> {
              jdbc.queryForList("select * from account");
              outside(() -> List.of(id, late).stream().peek(it -> there.set(it, 2)).toList());
              assertThat(here.balance(id)).isEqualTo(inSnapshot);
              await().pollDelay(SOURCE_LAG.plusMillis(200)).until(() -> true);
              assertThat(here.balance(late)).isEqualTo(inSnapshot);
            });

    for (Accounts node : List.of(here, there)) {
      assertThat(List.of(node.balance(id), node.balance(late))).containsOnly(2);
    }
  }

  @Test
  void aMethodsOwnTransactionDoesNotKeepItsCallersFromSharingALoad() {
    long waits = Apps.guarded(app, "balances").stats().waits();
    QUERIES.hold();
    List<Future<Integer>> calls =
        Stream.generate(() -> Apps.inThread(() -> here.balanceInOwnTransaction(id)))
            .limit(10)
            .toList();
    Apps.until(() -> Apps.guarded(app, "balances").stats().waits() >= waits + 9);
    QUERIES.release();

    assertThat(calls).map(Apps::resultOf).containsOnly(1);
    assertThat(QUERIES.loads()).isOne();
  }

  /** Transactions hold all four connections before plain callers take all four permits. */
  @Test
  void transactionsAndPlainCallersDoNotStallEachOther() throws InterruptedException {
    Seawall node = app.getBean(Seawall.class);
    assertThat(node.status().sources().get(0).limit()).isEqualTo(4);
    List<Long> keys = Stream.generate(this::newAccount).limit(50).toList();
    CountDownLatch poolEmpty = new CountDownLatch(4);
    List<Future<Integer>> calls = new ArrayList<>();
    CompletableFuture<Void> go = new CompletableFuture<>();
    for (long key : keys) {
      calls.add(
          Apps.inThread(
              () ->
                  transaction(key % 2 == 0)
                      .execute(
                          status -> {
                            poolEmpty.countDown();
                            go.join();
                            return here.balance(key);
                          })));
    }
    poolEmpty.await();
    keys.forEach(key -> calls.add(Apps.inThread(() -> here.balance(key))));
    Apps.until(() -> node.status().sources().get(0).waiting() == 46);
    go.complete(null);

    assertThat(calls).map(Apps::resultOf).hasSize(100).containsOnly(1);
  }

  private void write(String form) {
    switch (form) {
      case "evict" -> here.set(id, 2);
      case "evict first" -> here.setEvictingFirst(id, 2);
      case "put" -> here.setPutting(id, 2);
      case "clear" -> here.setClearing(id, 2);
      default -> {
        jdbc.update("update account set balance = 2 where id = ?", id);
        Apps.guarded(app, "balances").invalidate(id);
      }
    }
  }

  private long newAccount() {
    long next = IDS.incrementAndGet();
    jdbc.update("insert into account values (?, 1)", next);
    return next;
  }

  private TransactionTemplate transaction(boolean readOnly) {
    var template = new TransactionTemplate(app.getBean(PlatformTransactionManager.class));
    template.setIsolationLevel(isolation);
    template.setReadOnly(readOnly);
    return template;
  }

  private static <T> T outside(Callable<T> call) {
    return Apps.resultOf(Apps.inThread(call));
  }
}
