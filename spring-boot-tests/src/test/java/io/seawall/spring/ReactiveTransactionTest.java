package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.reactive.AbstractReactiveTransactionManager;
import org.springframework.transaction.reactive.GenericReactiveTransaction;
import org.springframework.transaction.reactive.TransactionSynchronizationManager;
import org.springframework.transaction.reactive.TransactionalOperator;
import org.springframework.transaction.support.DefaultTransactionDefinition;
import reactor.core.publisher.Mono;

/** Nothing that a reactive transaction has not committed stays in a cache. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ReactiveTransactionTest {
  /** Each read is told what its connection would show. */
  static class Rows {
    @Cacheable(cacheNames = "rows", key = "#id")
    public Mono<String> find(long id, String visible) {
      return Mono.just(visible);
    }

    @CachePut(cacheNames = "rows", key = "#id")
    public Mono<String> save(long id, String row) {
      return Mono.just(row);
    }

    @CacheEvict("rows")
    public Mono<Void> evict(long id) {
      return Mono.empty();
    }

    @CacheEvict(cacheNames = "rows", allEntries = true, beforeInvocation = true)
    public Mono<Void> clearFirst(long id) {
      return Mono.empty();
    }
  }

  /** Spring's own life cycle of a transaction, around no resource. */
  static class Manager extends AbstractReactiveTransactionManager {
    @Override
    protected Object doGetTransaction(TransactionSynchronizationManager manager) {
      return new Object();
    }

    @Override
    protected Mono<Void> doBegin(
        TransactionSynchronizationManager manager, Object transaction, TransactionDefinition kind) {
      return Mono.empty();
    }

    @Override
    protected Mono<Void> doCommit(
        TransactionSynchronizationManager manager, GenericReactiveTransaction status) {
      return Mono.empty();
    }

    @Override
    protected Mono<Void> doRollback(
        TransactionSynchronizationManager manager, GenericReactiveTransaction status) {
      return Mono.empty();
    }
  }

  private final ConfigurableApplicationContext app =
      Apps.start(Rows.class, Apps.fleet("seawall.defaults.source-lag=0"));
  private final Rows rows = app.getBean(Rows.class);
  private final TransactionalOperator transaction = TransactionalOperator.create(new Manager());
  private final AtomicLong ids = new AtomicLong();

  @AfterAll
  void close() {
    app.close();
  }

  @Test
  void aRowThatWasReadAndRolledBackIsNotStored() {
    long id = ids.incrementAndGet();

    assertThat(rolledBack(rows.find(id, "uncommitted"))).isEqualTo("uncommitted");
    assertThat(rows.find(id, "committed").block()).isEqualTo("committed");
    assertThat(rolledBack(rows.find(id, "a miss"))).isEqualTo("committed");
  }

  @Test
  void norIsOneThatWasPut() {
    long id = ids.incrementAndGet();

    assertThat(rolledBack(rows.save(id, "uncommitted").then(outside(id, "committed"))))
        .isEqualTo("committed");
    assertThat(rows.find(id, "committed").block()).isEqualTo("committed");
  }

  @Test
  void anEvictionOutlastsAReadBeforeTheCommitAndItsTransactionSeesItsOwnWrite() {
    long id = ids.incrementAndGet();
    for (boolean all : new boolean[] {false, true}) {
      Mono<Void> write = all ? rows.clearFirst(id) : rows.evict(id);
      Mono<String> steps = write.then(outside(id, "old")).then(rows.find(id, "own"));

      assertThat(transaction.transactional(steps).block()).isEqualTo("own");
      assertThat(rows.find(id, "new").block()).isEqualTo("new");
    }
  }

  @Test
  void aReadOnlyTransactionFillsTheCache() {
    long id = ids.incrementAndGet();
    var readOnly = new DefaultTransactionDefinition();
    readOnly.setReadOnly(true);
    TransactionalOperator.create(new Manager(), readOnly).transactional(rows.find(id, "a")).block();

    assertThat(rows.find(id, "b").block()).isEqualTo("a");
  }

  private Mono<String> outside(long id, String visible) {
    return Mono.fromFuture(() -> rows.find(id, visible).toFuture());
  }

  private String rolledBack(Mono<String> steps) {
    return transaction
        .execute(status -> steps.doOnNext(it -> status.setRollbackOnly()))
        .blockLast();
  }
}
