package io.seawall.spring.caching;

import static java.util.Objects.requireNonNull;

import io.seawall.LoadControl;
import io.seawall.LoadFailedException;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.spring.data.PlainValues;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.cache.Cache;
import org.springframework.util.ObjectUtils;
import org.springframework.util.ReflectionUtils;

/**
 * One call of a {@code @Cacheable} method. With several caches, each one's loader reads the next,
 * and the last one's runs the method. So one load holds the key's lease in all of them.
 */
final class Read {
  /** A cache to ask, under one annotation's key. */
  record Stop(SeawallCache cache, Object key, Operation operation) {}

  private interface Run {
    @Nullable Object result() throws Throwable;
  }

  private final CachedMethod method;
  private final ProxyMethodInvocation call;
  private final List<Stop> stops;
  private final Thread caller = Thread.currentThread();

  Read(CachedMethod method, ProxyMethodInvocation call, List<Stop> stops) {
    this.method = method;
    this.call = call;
    this.stops = stops;
  }

  /** What the caller gets. */
  @Nullable Object result() throws Throwable {
    for (Stop stop : stops) {
      stop.cache.checkKey(stop.key, method);
    }
    if (method.awaitsFutureHere()) {
      return completedResult();
    } else if (method.deferral != null) {
      return method.deferral.wrap(this::resultLater);
    }
    try {
      return resultNow();
    } catch (LoadFailedException e) {
      Throwable checked = requireNonNull(e.getCause());
      throw ReflectionUtils.declaresException(method.method, checked.getClass()) ? checked : e;
    }
  }

  private CompletableFuture<?> completedResult() {
    try {
      return CompletableFuture.completedFuture(resultNow());
    } catch (RuntimeException failure) {
      return CompletableFuture.failedFuture(original(failure));
    }
  }

  private @Nullable Object resultNow() {
    int first = firstToAsk();
    return method.resultOf(lookup(first).value(), stops.get(first).cache);
  }

  /** A hit in a later cache must not cost a permit and a lease in an earlier one. */
  private int firstToAsk() {
    for (int i = 0; stops.size() > 1 && i < stops.size(); i++) {
      if (stops.get(i).cache.guarded().peek(stops.get(i).key) != null) {
        return i;
      }
    }
    return 0;
  }

  private Lookup<Object> lookup(int index) {
    Stop stop = stops.get(index);
    return stop.cache.guarded().lookup(stop.key, key -> load(index));
  }

  private @Nullable Object load(int index) throws Throwable {
    LoadControl control = LoadControl.current();
    if (index + 1 == stops.size()) {
      Object returned = whileLoading(this::runForBlockingRead);
      return accept(index, method.deferral == null ? returned : awaited(returned), true, control);
    }
    Lookup<Object> next = lookup(index + 1);
    return accept(index, next.value(), next.origin() == Origin.SOURCE, control);
  }

  private CompletableFuture<?> resultLater(Deferral.Unwrapper unwrapper) {
    return getLater(0, unwrapper, new AtomicBoolean())
        .exceptionallyCompose(failure -> CompletableFuture.failedFuture(original(failure)))
        .thenApply(value -> method.resultOf(value, stops.get(0).cache));
  }

  private CompletableFuture<Object> getLater(
      int index, Deferral.Unwrapper unwrapper, AtomicBoolean methodRan) {
    Stop stop = stops.get(index);
    return stop.cache
        .guarded()
        .getAsync(
            stop.key,
            (key, control) ->
                loadLater(index, unwrapper, methodRan)
                    .thenApply(value -> accept(index, value, methodRan.get(), control)));
  }

  private CompletionStage<?> loadLater(
      int index, Deferral.Unwrapper unwrapper, AtomicBoolean methodRan) {
    if (index + 1 < stops.size()) {
      return getLater(index + 1, unwrapper, methodRan);
    }
    try {
      methodRan.set(true);
      return unwrapper.valueOf(present(whileLoading(this::runForDeferredRead)));
    } catch (Throwable failure) {
      return CompletableFuture.failedFuture(failure);
    }
  }

  private @Nullable Object whileLoading(Run run) throws Throwable {
    Loading loading = Loading.begin(stops);
    try {
      return run.result();
    } finally {
      loading.end();
    }
  }

  /** Only a background refresh leaves the caller's thread. */
  private @Nullable Object runForBlockingRead() throws Throwable {
    if (Thread.currentThread() == caller) {
      return Body.proceed(call);
    }
    return Body.restart(
        call.getProxy(),
        call.getMethod(),
        call.getArguments().clone(),
        restarted -> {
          checkSameEntries(restarted);
          return restarted.proceed();
        });
  }

  /** The outer advice has run for this call already, and is waiting for its result. */
  private @Nullable Object runForDeferredRead() throws Throwable {
    checkSameEntries(call);
    return Body.proceed(call);
  }

  private @Nullable Object awaited(@Nullable Object returned) throws Throwable {
    try {
      return ((CompletionStage<?>) present(returned)).toCompletableFuture().get();
    } catch (ExecutionException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private Object present(@Nullable Object returned) {
    return requireNonNull(returned, () -> method + " returned null");
  }

  /** A key or a cache that differs on this thread shows that it has another tenant, or none. */
  private void checkSameEntries(MethodInvocation here) {
    Object target = requireNonNull(here.getThis());
    @Nullable Object[] arguments = method.spread(here.getArguments());
    for (Stop stop : stops) {
      List<Cache> caches = stop.operation.caches(target, arguments);
      if (caches.stream().map(SeawallCache::serving).noneMatch(stop.cache::equals)
          || !stop.key.equals(stop.operation.key(caches, target, arguments))) {
        throw new IllegalStateException(
            ("%s cannot run on another thread, because its key or its cache is not the same there."
                    + " Pass what they depend on as an argument, or keep the method blocking and its"
                    + " refresh in the foreground.")
                .formatted(method));
      }
    }
  }

  /** A value from another cache is not copied over: it may be older than this one's last write. */
  private @Nullable Object accept(
      int index, @Nullable Object result, boolean fromMethod, LoadControl control) {
    Object value = ObjectUtils.unwrapOptional(result);
    Object target = requireNonNull(call.getThis());
    if (!fromMethod
        || stops.get(index).operation.vetoes(value, target, method.spread(call.getArguments()))) {
      control.doNotStore();
    }
    return PlainValues.of(value, method);
  }

  /** A future can fail with a checked exception, so it needs no wrapper. */
  static Throwable original(Throwable failure) {
    boolean wrapper =
        failure instanceof CompletionException || failure instanceof LoadFailedException;
    return wrapper && failure.getCause() != null ? original(failure.getCause()) : failure;
  }
}
