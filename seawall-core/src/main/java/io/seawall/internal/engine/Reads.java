package io.seawall.internal.engine;

import io.seawall.Lookup;
import io.seawall.internal.concurrent.Futures;
import io.seawall.internal.engine.ReadContext.Purpose;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Makes a call of a caller's keys, runs it through the {@link Reader}, and brings the answers back.
 */
final class Reads<K, V> {
  private final CacheComponents<K, V> cache;
  private final TransactionBuffer<K, V> work;
  private final Reader<K, V> reader;
  private final Answers<K, V> answers;

  Reads(CacheComponents<K, V> cache, TransactionBuffer<K, V> work) {
    this.cache = cache;
    this.work = work;
    reader = new Reader<>(cache);
    answers = new Answers<>(cache);
  }

  /** Gives the requests their results. {@link #answer} then turns each into its caller's. */
  ReadContext<K, V> blocking(
      List<KeyRead<K, V>> requests, BatchLoader<K, V> loader, Purpose purpose) {
    BlockingDriver caller = new BlockingDriver();
    ReadContext<K, V> call = call(requests, loader, purpose, caller);
    caller.finish(reader.read(call, requests));
    if (call.transaction != null) {
      for (KeyRead<K, V> request : requests) {
        if (request.storeAfterCommit) {
          work.keepLoad(call.transaction, request, call.arrivalMillis);
        }
      }
    }
    return call;
  }

  /** Null only for a peek that found nothing. */
  @Nullable Lookup<V> answer(ReadContext<K, V> call, KeyRead<K, V> request) {
    return request.isPending() ? null : answers.to(call, request);
  }

  CompletableFuture<@Nullable Lookup<V>> async(
      KeyRead<K, V> request, BatchLoader<K, V> loader, Purpose purpose) {
    ReadContext<K, V> call = call(List.of(request), loader, purpose, null);
    return answerAfter(start(call, request), call, request);
  }

  /** Begins as a blocking read, and goes on as an asynchronous one once it needs no loader. */
  CompletableFuture<@Nullable Lookup<V>> here(KeyRead<K, V> request, BatchLoader<K, V> loader) {
    if (cache.node.transaction() != null) {
      return answerAfter(Futures.done(), blocking(List.of(request), loader, Purpose.READ), request);
    }
    BlockingDriver caller = new BlockingDriver(cache.node.threads.steps);
    ReadContext<K, V> call = call(List.of(request), loader, Purpose.READ, caller);
    CompletableFuture<Void> read = start(call, request);
    caller.finish(CompletableFuture.anyOf(Futures.succeeds(read), caller.left));
    return answerAfter(read, call, request);
  }

  private CompletableFuture<Void> start(ReadContext<K, V> call, KeyRead<K, V> request) {
    return cache.node.runAsync(() -> reader.read(call, List.of(request)));
  }

  private CompletableFuture<@Nullable Lookup<V>> answerAfter(
      CompletableFuture<Void> read, ReadContext<K, V> call, KeyRead<K, V> request) {
    // What a loader chains to its read is the loader still, and may read again.
    Executor callbacks = cache.node.threads.callbacks;
    return Futures.after(
        read,
        call.scope == null ? callbacks : call.scope.extendTo(callbacks),
        ignored -> CompletableFuture.completedFuture(answer(call, request)));
  }

  private ReadContext<K, V> call(
      List<KeyRead<K, V>> requests,
      BatchLoader<K, V> loader,
      Purpose purpose,
      @Nullable BlockingDriver caller) {
    cache.node.checkReadable();
    requests.forEach(work::showOwnWrite);
    if (cache.isBypassed() && purpose != Purpose.WARM_UP) {
      requests.forEach(request -> request.sourceOnly = true);
    }
    return new ReadContext<>(cache, loader, purpose, caller, LoadScope.current());
  }
}
