package io.seawall.spring.caching;

import io.seawall.spring.data.ValueTypes;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ReactiveAdapter;
import org.springframework.core.ReactiveAdapterRegistry;
import org.springframework.core.ResolvableType;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The read starts at each subscription. Many values are cached as one list, as Spring does. */
record ReactiveDeferral(ReactiveAdapter adapter) implements Deferral {
  static @Nullable Deferral of(Class<?> returnType) {
    ReactiveAdapter adapter = ReactiveAdapterRegistry.getSharedInstance().getAdapter(returnType);
    return adapter == null ? null : new ReactiveDeferral(adapter);
  }

  @Override
  public Object wrap(Function<Unwrapper, CompletableFuture<?>> read) {
    Mono<?> value =
        Mono.deferContextual(
            context ->
                Mono.fromFuture(
                    read.apply(returned -> collect(returned).contextWrite(context).toFuture())));
    return adapter.fromPublisher(
        adapter.isMultiValue() ? value.flatMapIterable(list -> (List<?>) list) : value);
  }

  @Override
  public ResolvableType valueType(ResolvableType returnType) {
    ResolvableType item = ValueTypes.concrete(returnType.getGeneric());
    return adapter.isMultiValue() ? ResolvableType.forClassWithGenerics(List.class, item) : item;
  }

  private Mono<?> collect(Object returned) {
    return adapter.isMultiValue()
        ? Flux.from(adapter.toPublisher(returned)).collectList()
        : Mono.from(adapter.toPublisher(returned));
  }
}
