package io.seawall.spring;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.reactive.GenericReactiveTransaction;
import org.springframework.transaction.reactive.TransactionSynchronizationManager;
import org.springframework.transaction.reactive.TransactionalOperator;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;
import org.springframework.transaction.support.DefaultTransactionStatus;
import org.springframework.transaction.support.TransactionTemplate;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * An application that halts when its methods have committed, and before any has evicted. One
 * process serves all cases, so each stops in its commit until the last has got there.
 */
@Configuration(proxyBeanMethods = false)
@Import({DyingWriter.Prices.class, DyingWriter.Manager.class})
class DyingWriter {
  static final int EXIT_CODE = 42;

  /** The keys of prices that are written. */
  static final List<Long> WRITTEN = List.of(1L, 2L, 3L, 4L, 5L, 6L, 7L, 8L, 9L, 10L);

  /** Those of a method that has thrown, and of one whose condition is false. */
  static final List<Long> SPARED = List.of(21L, 22L);

  private static final Semaphore COMMITTED = new Semaphore(0);

  static class Prices {
    @Cacheable("prices")
    public String find(long id) {
      return "price " + id;
    }

    @Cacheable("tagged")
    @CacheTags("'brand'")
    public String tagged(long id) {
      return "tagged";
    }

    @CacheEvictTags("#tag")
    public void evictTag(String tag) {
      commit();
    }

    @Cacheable("lists")
    public String list(long id) {
      return "list";
    }

    @CacheEvict("prices")
    public void evict(int alias) {
      commit();
    }

    @CachePut("prices")
    public String put(long id) {
      commit();
      return "new";
    }

    @CacheEvict(cacheNames = "lists", allEntries = true)
    public void clear() {
      commit();
    }

    @CacheEvictEach(cacheNames = "prices", keys = "#ids")
    public void evictAll(List<Long> ids) {
      commit();
    }

    @CacheEvict("prices")
    public CompletableFuture<Void> evictInFuture(long id) {
      return CompletableFuture.runAsync(DyingWriter::commit, task -> new Thread(task).start());
    }

    @CacheEvict("prices")
    public Mono<Void> evictInMono(long id) {
      return Mono.<Void>fromRunnable(DyingWriter::commit).subscribeOn(Schedulers.boundedElastic());
    }

    @CachePut(cacheNames = "prices", key = "#result")
    public Long save(long id) {
      return id;
    }

    @CachePut(cacheNames = "prices", key = "#result")
    public Mono<Long> saveInMono(long id) {
      return Mono.just(id);
    }

    @CacheEvict("prices")
    public void fail(long id) {
      throw new IllegalStateException("Nothing has changed");
    }

    @CacheEvict(cacheNames = "prices", condition = "#id < 0")
    public void spare(long id) {
      commit();
    }
  }

  /** Spring's life cycle of a transaction. Its flush writes, as a JPA listener may. */
  @SuppressWarnings("serial")
  static class Manager extends AbstractPlatformTransactionManager {
    @Autowired Prices prices;

    @Override
    protected Object doGetTransaction() {
      return new Object();
    }

    @Override
    protected void doBegin(Object transaction, TransactionDefinition definition) {}

    @Override
    protected void doCommit(DefaultTransactionStatus status) {
      prices.save(8);
      DyingWriter.commit();
    }

    @Override
    protected void doRollback(DefaultTransactionStatus status) {}
  }

  static class ReactiveManager extends ReactiveTransactionTest.Manager {
    @Override
    protected Mono<Void> doCommit(
        TransactionSynchronizationManager manager, GenericReactiveTransaction status) {
      return Mono.fromRunnable(DyingWriter::commit);
    }
  }

  public static void main(String[] properties) throws InterruptedException {
    var app = Apps.start(DyingWriter.class, properties);
    Prices prices = app.getBean(Prices.class);
    try {
      prices.fail(21);
    } catch (IllegalStateException expected) {
      System.out.println(expected.getMessage());
    }
    List<Runnable> writes =
        List.of(
            () -> prices.evict(1),
            () -> prices.put(2),
            () -> prices.evictAll(List.of(3L, 4L)),
            () -> prices.evictInFuture(5),
            () -> prices.evictInMono(6).subscribe(),
            () ->
                new TransactionTemplate(app.getBean(Manager.class))
                    .execute(status -> prices.save(7)),
            () ->
                Mono.defer(() -> prices.evictInMono(9))
                    .subscribeOn(Schedulers.parallel())
                    .subscribe(),
            () ->
                TransactionalOperator.create(new ReactiveManager())
                    .transactional(
                        prices.saveInMono(10).then(Mono.fromRunnable(() -> refill(prices))))
                    .subscribe(),
            () -> prices.spare(22),
            () -> prices.evictTag("brand"),
            prices::clear);
    writes.forEach(write -> new Thread(write).start());
    boolean all = COMMITTED.tryAcquire(writes.size(), 1, TimeUnit.MINUTES);
    Runtime.getRuntime().halt(all ? EXIT_CODE : 1);
  }

  /** A reactive transaction evicts at once too, and a reader may then store the old row again. */
  private static void refill(Prices prices) {
    prices.find(10);
  }

  private static void commit() {
    COMMITTED.release();
    new Semaphore(0).acquireUninterruptibly();
  }
}
