package io.seawall.spring.intercept;

import io.seawall.LoadControl;
import io.seawall.spi.WriteIntent;
import io.seawall.spring.caching.AsyncWrites;
import io.seawall.spring.caching.ServedCache;
import io.seawall.spring.support.CurrentCaller;
import io.seawall.spring.support.FutureResults;
import io.seawall.spring.support.Libraries;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ReactiveAdapter;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/** The read starts at each subscription. */
record ReactiveReturnAdapter(ReactiveAdapter adapter) implements AsyncReturnAdapter {
  /**
   * The load that a subscription is a part of. It travels in the context, because operators run
   * after their method, on any thread.
   *
   * @param targets as in {@link ActiveLoads}
   */
  private record Outer(List<CacheTarget> targets, LoadControl control) {
    static <T> T around(@Nullable Outer outer, Supplier<T> read) {
      return outer == null ? read.get() : outer.control.within(read);
    }
  }

  @Override
  public Object resultOf(CachedCall call) {
    Mono<?> value = Mono.deferContextual(context -> value(call, context));
    return adapter.fromPublisher(
        adapter.isMultiValue() ? value.flatMapIterable(list -> (List<?>) list) : value);
  }

  @Override
  public boolean startsAtSubscription() {
    return true;
  }

  @Override
  public Object withWrites(Object result, AsyncWrites writes, WriteIntent none) {
    Flux<Object> written =
        Flux.from(adapter.toPublisher(result))
            .concatWith(Mono.fromFuture(writes::ended, true).then(Mono.empty()));
    Flux<Object> all =
        Flux.usingWhen(
            Mono.deferContextual(context -> Mono.just(begin(writes, context))),
            intent -> ReactiveIntents.recorded(intent).thenMany(written),
            intent -> Mono.fromRunnable(intent::close),
            (intent, failure) -> Mono.fromRunnable(intent::close),
            intent -> Mono.fromFuture(writes::evictExpected).doFinally(signal -> intent.close()));
    return adapter.fromPublisher(adapter.isMultiValue() ? all : all.singleOrEmpty());
  }

  private static WriteIntent begin(AsyncWrites writes, ContextView context) {
    if (Libraries.TRANSACTIONS) {
      ReactiveTransaction.enlist(writes, context);
    } else {
      writes.onSubscribe(false);
    }
    return writes.intendExpected();
  }

  private Mono<?> value(CachedCall call, ContextView context) {
    Outer outer = context.getOrDefault(Outer.class, null);
    List<CacheTarget> loading = outer == null ? List.of() : outer.targets();
    List<CacheTarget> targets =
        loading.isEmpty()
            ? call.targets
            : call.targets.stream().filter(target -> !target.isAmong(loading)).toList();
    if (targets.isEmpty()) {
      return uncached(call);
    } else if (Libraries.TRANSACTIONS && ReactiveTransaction.mayWrite(context)) {
      return ReactiveTransaction.hasWritten(context)
          ? uncached(call)
          : Outer.around(outer, () -> hitOrUncached(call));
    }
    AsyncRead reader =
        new AsyncRead(call, targets) {
          @Override
          CompletionStage<?> runMethod(LoadControl control) {
            List<CacheTarget> all = Stream.concat(loading.stream(), targets.stream()).toList();
            Context inner = Context.of(context).put(Outer.class, new Outer(all, control));
            return uncached(call).contextWrite(inner).toFuture();
          }

          @Override
          CompletionStage<?> runUncached() {
            return uncached(call).contextWrite(context).toFuture();
          }
        };
    CompletableFuture<?> read = asCallerIn(context, () -> Outer.around(outer, reader::start));
    return FutureResults.hasSucceeded(read)
        ? Mono.justOrEmpty((Object) read.join())
        : Mono.fromFuture(read);
  }

  private static <T> T asCallerIn(ContextView context, Supplier<T> read) {
    if (!context.hasKey(CurrentCaller.class)) {
      return read.get();
    }
    Runnable leave = context.get(CurrentCaller.class).enter();
    try {
      return read.get();
    } finally {
      leave.run();
    }
  }

  /** What the method reads may never be committed, so it is neither stored nor shared. */
  private Mono<?> hitOrUncached(CachedCall call) {
    ServedCache cache = call.targets.get(0).cache();
    return Mono.fromFuture(cache.peekAsync(call.targets.get(0).key()))
        .<Mono<?>>map(hit -> Mono.justOrEmpty(call.method.resultOf(hit.value(), cache)))
        .defaultIfEmpty(uncached(call))
        .flatMap(value -> value);
  }

  /** The method is called inside the subscription, where Reactor may restore thread locals. */
  private Mono<?> uncached(CachedCall call) {
    return Mono.defer(
        () -> {
          try {
            var items = adapter.toPublisher(call.method.requireResult(call.runLater()));
            return adapter.isMultiValue() ? Flux.from(items).collectList() : Mono.from(items);
          } catch (Throwable failure) {
            return Mono.error(failure);
          }
        });
  }
}
