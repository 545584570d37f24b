package io.seawall.internal.warmup;

import io.seawall.WarmUpProgress;
import io.seawall.internal.cache.CacheReader;
import io.seawall.internal.coherence.Coherence;
import io.seawall.internal.coherence.SourceReadTime;
import io.seawall.internal.concurrent.BlockingDriver;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.concurrent.Threads;
import io.seawall.internal.entry.CacheSettings;
import io.seawall.internal.entry.Invalidation;
import io.seawall.internal.entry.InvalidationListener;
import io.seawall.internal.key.KeyCodec;
import io.seawall.internal.load.BatchLoader;
import io.seawall.internal.load.KeyRead;
import io.seawall.internal.load.LoadCoordinator;
import io.seawall.internal.load.ReadContext.Purpose;
import io.seawall.internal.load.Result.Failed;
import io.seawall.internal.time.NodeClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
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
public final class WarmUp<K, V> implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(WarmUp.class);
  private static final int ATTEMPTS = 3;
  private static final Duration PAUSE = Duration.ofSeconds(1);

  private final CacheSettings<K, V> settings;
  private final KeyCodec<K> keys;
  private final CacheReader<K, V> reader;
  private final LoadCoordinator<K, V> loads;
  private final Coherence<V> coherence;
  private final NodeClock clock;
  private final BatchLoader<K, V> loader;
  private final WarmUpPlan<K, V> plan;
  private final WrittenKeys written = new WrittenKeys();
  private final long listeningSince;
  private long done;
  private long failed;

  public WarmUp(
      WarmUpPlan<K, V> plan,
      CacheSettings<K, V> settings,
      KeyCodec<K> keys,
      CacheReader<K, V> reader,
      BatchLoader<K, V> loader,
      LoadCoordinator<K, V> loads,
      Coherence<V> coherence,
      NodeClock clock) {
    this.settings = settings;
    this.keys = keys;
    this.reader = reader;
    this.loads = loads;
    this.coherence = coherence;
    this.clock = clock;
    this.loader = loader;
    this.plan = plan;
    listeningSince = clock.now();
    if (plan.rows() != null) {
      coherence.addListener(written);
    }
  }

  @Override
  public void run() {
    try {
      keys.forEachTenant(
          () -> {
            if (plan.keys() != null) {
              this.<K>inBatches(plan.keys(), this::load);
            } else if (plan.rows() != null) {
              storeRows(plan.rows());
            }
          });
      LOG.info("Cache '{}' is warm: {} keys, {} failed", settings.name(), done, failed);
    } catch (RuntimeException e) {
      if (!reader.node().isClosed()) {
        LOG.warn("The warm-up of cache '{}' stopped after {} keys", settings.name(), done, e);
      }
    } finally {
      coherence.removeListener(written);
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

  private void load(List<K> batch) {
    List<KeyRead<K, V>> reads =
        batch.stream().filter(settings.validKeys()).map(this::readOf).toList();
    for (int attempt = 1; !reads.isEmpty(); attempt++) {
      List<KeyRead<K, V>> again = new ArrayList<>();
      for (KeyRead<K, V> read : reader.read(reads, loader, Purpose.WARM_UP)) {
        if (!(read.result() instanceof Failed<V> failure)) {
          done++;
        } else if (failure.sourceUnavailable() && attempt < ATTEMPTS) {
          again.add(KeyRead.of(read.key()));
        } else {
          failed++;
        }
      }
      reads = again;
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
    while (!coherence.store().isLogEmpty() && clock.now() - listeningSince < settings.sourceLag()) {
      reader.node().checkOpen();
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(Threads.TICK_MILLIS));
    }
    SourceReadTime snapshot = new SourceReadTime(clock.now(), true);
    this.<Map.Entry<K, V>>inBatches(rows, batch -> store(batch, snapshot));
  }

  private void store(List<Map.Entry<K, V>> rows, SourceReadTime snapshot) {
    if (written.all) {
      throw new IllegalStateException(
          "The remaining rows may be out of date: the cache was cleared, or this node has lost"
              + " track of the writes since their stream was opened");
    }
    if (!coherence.canDetectWritesSince(snapshot, clock.now())) {
      failed += rows.size();
      return;
    }
    List<Map.Entry<K, V>> valid =
        rows.stream().filter(row -> settings.validKeys().test(row.getKey())).toList();
    List<KeyRead<K, V>> reads =
        reader.read(valid.stream().map(row -> readOf(row.getKey())).toList(), loader, Purpose.PEEK);
    BlockingDriver.await(
        driver -> {
          List<CompletableFuture<?>> fills = new ArrayList<>();
          for (int i = 0; i < reads.size(); i++) {
            KeyRead<K, V> read = reads.get(i);
            if (read.isPending() && !written.mayInclude(read.key().fingerprint())) {
              fills.add(
                  loads.fillIfUnchanged(
                      read, valid.get(i).getValue(), List.of(), snapshot, driver));
            }
          }
          return Futures.all(fills);
        });
    done += valid.size();
  }

  private KeyRead<K, V> readOf(K key) {
    return KeyRead.of(keys.refOf(key));
  }

  private static final class WrittenKeys implements InvalidationListener {
    private static final int LIMIT = 100_000;

    private final Set<Long> fingerprints = ConcurrentHashMap.newKeySet();
    private volatile boolean all;

    boolean mayInclude(long fingerprint) {
      return all || fingerprints.contains(fingerprint);
    }

    @Override
    public void onInvalidation(Invalidation invalidation) {
      if (invalidation instanceof Invalidation.Key key && fingerprints.size() < LIMIT) {
        fingerprints.add(key.fingerprint());
      } else {
        all = true;
      }
    }
  }
}
