package io.seawall.spring.caching;

import io.seawall.LoadControl;
import io.seawall.spring.data.ValueTypes;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ReactiveAdapter;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.core.ResolvableType;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;
import reactor.util.context.ContextView;

/** The read starts at each subscription. Many values are cached as one list, as Spring does. */
record ReactiveDeferral(ReactiveAdapter adapter) implements AsyncReturnAdapter {
  /**
   * The load that a subscription is a part of. It travels in the context, because operators run
   * after their method, on any thread.
   *
   * @param stops as in {@link ActiveLoads}
   */
  private record Outer(List<CacheTarget> stops, LoadControl control) {
    static <T> T around(@Nullable Outer outer, Supplier<T> read) {
      return outer == null ? read.get() : outer.control.within(read);
    }
  }

  static @Nullable AsyncReturnAdapter of(Class<?> returnType) {
    ReactiveAdapter adapter = ReactiveAdapterRegistry.getSharedInstance().getAdapter(returnType);
    return adapter == null ? null : new ReactiveDeferral(adapter);
  }

  @Override
  public Object resultOf(CachedCall call) {
    Mono<?> value = Mono.deferContextual(context -> value(call, context));
    return adapter.fromPublisher(
        adapter.isMultiValue() ? value.flatMapIterable(list -> (List<?>) list) : value);
  }

  @Override
  public Object withWrites(Object result, DeferredWrites writes) {

    return adapter.fromPublisher(
        Flux.from(adapter.toPublisher(result))
            .transformDeferredContextual(
                (publisher, context) -> {
                  if (Libraries.TRANSACTIONS) {
                    ReactiveTransaction.enlist(writes, context);
                  } else {
                    writes.noteSubscription(false);
                  }
                  return publisher;
                })
            .concatWith(Mono.fromFuture(writes::ended, true).then(Mono.empty()))
            .as(all -> adapter.isMultiValue() ? all : all.singleOrEmpty()));
  }

  @Override
  public ResolvableType valueType(ResolvableType returnType) {
    ResolvableType item = ValueTypes.concrete(returnType.getGeneric());
    return adapter.isMultiValue() ? ResolvableType.forClassWithGenerics(List.class, item) : item;
  }

  private Mono<?> value(CachedCall call, ContextView context) {
    Outer outer = context.getOrDefault(Outer.class, null);
    List<CacheTarget> loading = outer == null ? List.of() : outer.stops();
    List<CacheTarget> stops =
        loading.isEmpty()
            ? call.stops
            : call.stops.stream().filter(stop -> !stop.isAmong(loading)).toList();
    if (stops.isEmpty()) {
      return uncached(call);
    } else if (Libraries.TRANSACTIONS && ReactiveTransaction.mayWrite(context)) {
      return ReactiveTransaction.hasWritten(context)
          ? uncached(call)
          : Outer.around(outer, () -> hitOrUncached(call));
    }
    AsyncRead reader =
        new AsyncRead(call, stops) {
          @Override
          CompletionStage<?> runMethod(LoadControl control) {
            List<CacheTarget> all = Stream.concat(loading.stream(), stops.stream()).toList();
            Context inner = Context.of(context).put(Outer.class, new Outer(all, control));
            return uncached(call).contextWrite(inner).toFuture();
          }

          @Override
          CompletionStage<?> runUncached() {
            return uncached(call).contextWrite(context).toFuture();
          }
        };
    CompletableFuture<?> read = Outer.around(outer, reader::start);
    return Results.isAtHand(read) ? Mono.justOrEmpty((Object) read.join()) : Mono.fromFuture(read);
  }

  /** What the method reads may never be committed, so it is neither stored nor shared. */
  private Mono<?> hitOrUncached(CachedCall call) {
    ServedCache cache = call.stops.get(0).cache();
    return Mono.fromFuture(cache.peekLater(call.stops.get(0).key()))
        .<Mono<?>>map(hit -> Mono.justOrEmpty(call.method.resultOf(hit.value(), cache)))
        .defaultIfEmpty(uncached(call))
        .flatMap(value -> value);
  }

  /** The method is called inside the subscription, where Reactor may restore thread locals. */
  private Mono<?> uncached(CachedCall call) {
    return Mono.defer(
        () -> {
          try {
            var items = adapter.toPublisher(call.method.present(call.runLater()));
            return adapter.isMultiValue() ? Flux.from(items).collectList() : Mono.from(items);
          } catch (Throwable failure) {
            return Mono.error(failure);
          }
        });
  }
}
