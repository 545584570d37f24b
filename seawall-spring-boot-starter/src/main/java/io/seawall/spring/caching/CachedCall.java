package io.seawall.spring.caching;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seawall.LoadControl;
import io.seawall.LoadRejectedException;
import java.util.List;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.cache.Cache;
import org.springframework.cache.interceptor.CacheErrorHandler;
import org.springframework.util.ObjectUtils;

/**
 * One call of a {@code @Cacheable} method, and the ways to run it as a loader. With several stops,
 * each one's loader reads the next, and the last one's runs the method. So one load holds the key's
 * lease in all of them.
 */
final class CachedCall {
  final CachedMethod method;
  final List<CacheTarget> stops;
  private final ProxyMethodInvocation invocation;
  private final CacheErrorHandler errors;
  private final @Nullable PropagatedContext state;

  CachedCall(
      CachedMethod method,
      ProxyMethodInvocation invocation,
      List<CacheTarget> stops,
      CacheErrorHandler errors) {
    this.errors = errors;
    this.method = method;
    this.invocation = invocation;
    this.stops = stops;
    state =
        method.deferral != null && Libraries.CONTEXT_PROPAGATION
            ? PropagatedContext.capture()
            : null;
  }

  /** What the caller gets. */
  @Nullable Object result() throws Throwable {

    return method.deferral == null
        ? new BlockingRead(this).result()
        : method.deferral.resultOf(this);
  }

  void checkKeys() {
    for (CacheTarget stop : stops) {
      stop.cache().checkKey(stop.key(), method);
    }
  }

  /**
   * Deals with a failed read, and returns if the method is to run uncached. The application's error
   * handler decides that for a failure of the cache. It cannot waive a rejection, which protects
   * the source.
   */
  void recoverFrom(Throwable failure) throws Throwable {
    Throwable fromMethod = MethodFailures.find(failure);
    if (fromMethod != null || !(failure instanceof RuntimeException error)) {
      throw requireNonNullElse(fromMethod, failure);
    }
    CacheTarget stop = stops.get(0);
    if (error instanceof CachedMethod.OtherItemsException) {
      stop.cache().warnOnce(error.getMessage() + " Until then such calls are not cached.");
      return;
    }
    errors.handleCacheGetError(error, stop.cache().view, stop.key());
    if (error instanceof LoadRejectedException) {
      throw error;
    }
  }

  /** Runs the method while its caller is inside the call. */
  @Nullable Object runInPlace() throws Throwable {
    return ActiveLoads.during(stops, () -> AdviceChains.proceed(invocation));
  }

  /** Runs the method after the call has returned. The outer advice is waiting for its result. */
  @Nullable Object runLater() throws Throwable {
    return away(
        () -> {
          checkSameEntries(invocation);
          return AdviceChains.proceed(invocation);
        });
  }

  /** Runs the method for a background refresh, which nobody is waiting for. */
  @Nullable Object runAgain() throws Throwable {
    return away(
        () ->
            AdviceChains.restart(
                invocation.getProxy(),
                invocation.getMethod(),
                invocation.getArguments().clone(),
                restarted -> {
                  checkSameEntries(restarted);
                  return restarted.proceed();
                }));
  }

  /** A value from another cache is not copied over: it may be older than this one's last write. */
  @Nullable Object accept(
      CacheTarget stop, @Nullable Object result, boolean fromMethod, LoadControl control) {
    Object value = ObjectUtils.unwrapOptional(result);
    Object target = requireNonNull(invocation.getThis());
    if (!fromMethod
        || stop.operation().vetoes(value, target, method.spread(invocation.getArguments()))) {
      control.doNotStore();
    }
    return stop.cache().loaded(value, control);
  }

  private @Nullable Object away(Invocation body) throws Throwable {
    return ActiveLoads.during(stops, () -> state == null ? body.run() : state.around(body));
  }

  /** A key or a cache that differs on this thread shows that it has another tenant, or none. */
  private void checkSameEntries(MethodInvocation here) {
    Object target = requireNonNull(here.getThis());
    @Nullable Object[] arguments = method.spread(here.getArguments());
    for (CacheTarget stop : stops) {
      List<Cache> caches = stop.operation().caches(target, arguments);
      if (caches.stream().map(SeawallCache::serving).noneMatch(stop.cache()::equals)
          || !stop.key().equals(stop.operation().key(caches, target, arguments))) {
        throw new IllegalStateException(
            ("%s cannot run after its call or on another thread, because its key or its cache is"
                    + " not the same there. Pass what they depend on as an argument, or register it"
                    + " with Micrometer's ContextRegistry if the method's result is deferred.")
                .formatted(method));
      }
    }
  }
}
