package io.seawall.internal.engine;

import io.seawall.WarmUpProgress;
import io.seawall.internal.engine.KeyRead.Failed;
import io.seawall.internal.engine.ReadContext.Purpose;
import io.seawall.internal.entry.WriteListener;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fills a cache at start-up, batch by batch. Keys take the ordinary read path, so leases make nodes
 * that start together share the loads, and the guard puts live reads first.
 */
final class WarmUp<K, V> implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);
  private static final int ATTEMPTS = 3;
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final CacheComponents<K, V> cache;
  private final Reads<K, V> reads;
  private final BatchLoader<K, V> loader;
  private final WarmUpPlan<K, V> plan;
  private final WrittenKeys written = new WrittenKeys();
  private final long listeningSince;
  private long done;
  private long failed;

  WarmUp(
      CacheComponents<K, V> cache,
      Reads<K, V> reads,
      BatchLoader<K, V> loader,
      WarmUpPlan<K, V> plan) {
    this.cache = cache;
    this.reads = reads;
    this.loader = loader;
    this.plan = plan;
    listeningSince = cache.clock.now();
    if (plan.rows() != null) {
      cache.listeners.add(written);
    }
  }

  @Override
  public void run() {
    try {
      if (plan.keys() != null) {
        this.<K>inBatches(plan.keys(), this::load);
      } else if (plan.rows() != null) {
        storeRows(plan.rows());
      }
      LOG.info("Cache '{}' is warm: {} keys, {} failed", cache.settings.name(), done, failed);
    } catch (RuntimeException e) {
      if (!cache.node.isClosed()) {
        LOG.warn("The warm-up of cache '{}' stopped after {} keys", cache.settings.name(), done, e);
      }
    }
    plan.onProgress().accept(new WarmUpProgress(done, failed, true));
  }

  private <T> void inBatches(
      Supplier<? extends Stream<? extends T>> source, Consumer<List<T>> step) {
    try (Stream<? extends T> stream = source.get()) {
      for (Iterator<? extends T> rest = stream.iterator(); rest.hasNext(); ) {
        List<T> batch = new ArrayList<>();
        while (rest.hasNext() && batch.size() < Math.max(plan.batchSize(), loader.batchSize())) {
          batch.add(rest.next());
        }
        // Nodes that go through the same keys in the same order would only wait for each other.
        Collections.shuffle(batch);
        step.accept(batch);
        plan.onProgress().accept(new WarmUpProgress(done, failed, false));
      }
    }
  }

  private void load(List<K> keys) {
    List<KeyRead<K, V>> requests =
        keys.stream().filter(cache.settings.validKeys()).map(cache::request).toList();
    for (int attempt = 1; !requests.isEmpty(); attempt++) {
      reads.blocking(requests, loader, Purpose.WARM_UP);
      List<KeyRead<K, V>> again = new ArrayList<>();
      for (KeyRead<K, V> request : requests) {
        if (!(request.result instanceof Failed<V> failure)) {
          done++;
        } else if (failure.sourceUnavailable() && attempt < ATTEMPTS) {
          again.add(request.again());
        } else {
          failed++;
        }
      }
      requests = again;
      if (!again.isEmpty()) {
        LockSupport.parkNanos(
            PAUSE.toNanos() + ThreadLocalRandom.current().nextLong(PAUSE.toNanos()));
      }
    }
  }

  /**
   * The rows are as old as their stream, so those that were written since are left out. The stream
   * opens once the source has caught up with the writes from before this node listened.
   */
  private void storeRows(Supplier<? extends Stream<? extends Map.Entry<K, V>>> rows) {
    try {
      RedisLifecycle link = cache.node.link;
      while (link != null
          && !link.log.position().isStart()
          && cache.clock.now() - listeningSince < cache.settings.sourceLag()) {
        cache.node.checkOpen();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Threads.TICK_MILLIS));
      }
      SourceReadTime snapshot = new SourceReadTime(cache.clock.now(), cache, true);
      this.<Map.Entry<K, V>>inBatches(rows, batch -> store(batch, snapshot));
    } finally {
      cache.listeners.remove(written);
    }
  }

  private void store(List<Map.Entry<K, V>> rows, SourceReadTime snapshot) {
    if (written.all) {
      throw new IllegalStateException(
          "The remaining rows may be out of date: the cache was cleared, or this node has lost"
              + " track of the writes since their stream was opened");
    }
    if (!snapshot.isCheckable()) {
      failed += rows.size();
      return;
    }
    Map<KeyRead<K, V>, V> values = new LinkedHashMap<>();
    for (Map.Entry<K, V> row : rows) {
      if (cache.settings.validKeys().test(row.getKey())) {
        values.put(cache.request(row.getKey()), row.getValue());
      }
    }
    reads.blocking(List.copyOf(values.keySet()), loader, Purpose.PEEK);
    BlockingDriver.await(
        thread -> {
          ConditionalFill<K, V> offers = new ConditionalFill<>(cache, snapshot, thread);
          values.forEach(
              (request, value) -> {
                if (request.isPending() && !written.mayInclude(request.cacheKey.fingerprint())) {
                  offers.add(request, value);
                }
              });
          return offers.all();
        });
    done += values.size();
  }

  private static final class WrittenKeys implements WriteListener {
    private static final int LIMIT = 100_000;

    private final Set<Long> fingerprints = ConcurrentHashMap.newKeySet();
    private volatile boolean all;

    boolean mayInclude(long fingerprint) {
      return all || fingerprints.contains(fingerprint);
    }

    @Override
    public void written(long fingerprint) {
      if (fingerprints.size() < LIMIT) {
        fingerprints.add(fingerprint);
      } else {
        all = true;
      }
    }

    @Override
    public void lostTrack() {
      all = true;
    }
  }
}
