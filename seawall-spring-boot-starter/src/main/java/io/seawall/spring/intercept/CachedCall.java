package io.seawall.spring.intercept;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seawall.LoadControl;
import io.seawall.LoadRejectedException;
import io.seawall.spring.caching.ActiveLoads;
import io.seawall.spring.caching.MethodFailures;
import io.seawall.spring.caching.SeawallCache;
import io.seawall.spring.methods.BulkSignature;
import io.seawall.spring.methods.CachedMethod;
import io.seawall.spring.support.Invocation;
import io.seawall.spring.support.Libraries;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.cache.Cache;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.util.ObjectUtils;

/**
 * One call of a {@code @Cacheable} method, and the ways to run it as a loader. With several
 * targets, each one's loader reads the next, and the last one's runs the method. So one load holds
 * the key's lease in all of them.
 */
final class CachedCall {
  final CachedMethod method;
  final List<CacheTarget> targets;
  private final ProxyMethodInvocation invocation;
  private final CacheInterceptor caching;
  private final @Nullable PropagatedContext state;

  CachedCall(
      CachedMethod method,
      ProxyMethodInvocation invocation,
      List<CacheTarget> targets,
      CacheInterceptor caching) {
    this.caching = caching;
    this.method = method;
    this.invocation = invocation;
    this.targets = targets;
    state = method.async && Libraries.CONTEXT_PROPAGATION ? PropagatedContext.capture() : null;
  }

  /** The same call for some of a bulk method's ids. */
  CachedCall forBatch(List<CacheTarget> batch) {
    BulkSignature bulk = requireNonNull(method.bulk);
    @Nullable Object[] arguments = invocation.getArguments().clone();
    arguments[bulk.idsAt()] = bulk.argumentOf(batch.stream().map(CacheTarget::id).toList());
    return new CachedCall(
        method, (ProxyMethodInvocation) invocation.invocableClone(arguments), batch, caching);
  }

  /** Whether the method gets its thread and its thread locals from a coroutine's context. */
  boolean isDispatched() {
    return method.isDispatched(invocation.getArguments());
  }

  /**
   * Whether a null in the cache is this method's answer. One that a bulk method has left is not, if
   * this method throws or returns a default where there is no row.
   */
  boolean acceptsNull(CacheTarget target) {
    return !target.cache().isFilledInBulk() || target.operation().hasStoredNull;
  }

  /** Learns from a run of the method what it does without a row. */
  void noteResult(CacheTarget target, @Nullable Object result) {
    if (ObjectUtils.unwrapOptional(result) == null && isStorable(target, null, true)) {
      target.operation().hasStoredNull = true;
    }
  }

  void checkKeys() {
    for (CacheTarget target : targets) {
      target.cache().checkKey(target.key(), method);
    }
  }

  /**
   * Deals with a failed read, and returns if the method is to run uncached. The application's error
   * handler decides that for a failure of the cache. It cannot suppress a rejection, which protects
   * the source.
   */
  void recoverFrom(Throwable failure) throws Throwable {
    Throwable fromMethod = MethodFailures.find(failure);
    if (fromMethod != null || !(failure instanceof RuntimeException error)) {
      throw requireNonNullElse(fromMethod, failure);
    }
    CacheTarget target = targets.get(0);
    if (error instanceof CachedMethod.UnusableResultException) {
      target.cache().warnOnce(error.getMessage() + " Until then such calls are not cached.");
      return;
    }
    caching.getErrorHandler().handleCacheGetError(error, target.view(), target.key());
    if (error instanceof LoadRejectedException) {
      throw error;
    }
  }

  /** Runs the method while its caller is inside the call. */
  @Nullable Object runInPlace() throws Throwable {
    return ActiveLoads.during(targets, () -> AdviceChains.proceed(invocation));
  }

  /** Runs the method after the call has returned. The outer advice is waiting for its result. */
  @Nullable Object runLater() throws Throwable {
    return runDetached(
        () -> {
          if (!isDispatched()) {
            checkSameEntries(invocation);
          }
          return AdviceChains.proceed(invocation);
        });
  }

  /** Runs the method for a background refresh, which nobody is waiting for. */
  @Nullable Object runAgain() throws Throwable {
    return runDetached(
        () ->
            AdviceChains.restart(
                invocation.getProxy(),
                invocation.getMethod(),
                invocation.getArguments().clone(),
                caching,
                restarted -> {
                  checkSameEntries(restarted);
                  return restarted.proceed();
                }));
  }

  /** Ends the target's load, and returns the result in the form to store. */
  @Nullable Object accept(
      CacheTarget target, @Nullable Object result, boolean fromMethod, LoadControl control) {
    Object value = ObjectUtils.unwrapOptional(result);
    return target.complete(value, prepare(target, value, fromMethod, control), control);
  }

  CompletionStage<Object> acceptAsync(
      CacheTarget target, @Nullable Object result, boolean fromMethod, LoadControl control) {
    Object value = ObjectUtils.unwrapOptional(result);
    return target.completeAsync(value, prepare(target, value, fromMethod, control), control);
  }

  /** Tags a value that may be stored, and returns whether it may. */
  private boolean prepare(
      CacheTarget target, @Nullable Object value, boolean fromMethod, LoadControl control) {
    boolean storable = isStorable(target, value, fromMethod);
    if (storable) {
      target.tag(
          value,
          requireNonNull(invocation.getThis()),
          method.expandVarargs(invocation.getArguments()),
          control);
    }
    return storable;
  }

  /** A value from another cache is not copied over: it may be older than this one's last write. */
  private boolean isStorable(CacheTarget target, @Nullable Object value, boolean fromMethod) {
    Object bean = requireNonNull(invocation.getThis());
    return fromMethod
        && !target
            .operation()
            .isExcluded(value, bean, method.expandVarargs(invocation.getArguments()));
  }

  private @Nullable Object runDetached(Invocation action) throws Throwable {
    return ActiveLoads.during(targets, () -> state == null ? action.run() : state.around(action));
  }

  /** A key or a cache that differs on this thread shows that it has another tenant, or none. */
  private void checkSameEntries(MethodInvocation here) {
    Object bean = requireNonNull(here.getThis());
    @Nullable Object[] arguments = method.expandVarargs(here.getArguments());
    for (CacheTarget target : targets) {
      List<Cache> caches = target.operation().caches(bean, arguments);
      if (caches.stream()
              .map(SeawallCache::serving)
              .noneMatch(view -> view != null && view.served().hasSameEntriesAs(target.cache()))
          || !target.key().equals(target.keyHere(caches, bean, arguments))) {
        throw new IllegalStateException(
            ("%s cannot run after its call or on another thread, because its key or its cache is"
                    + " not the same there. Pass what they depend on as an argument, or register it"
                    + " with Micrometer's ContextRegistry if the method's result is asynchronous.")
                .formatted(method));
      }
    }
  }
}
