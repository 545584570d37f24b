package io.seawall.spring.intercept;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.seawall.Seawall;
import io.seawall.spi.WriteIntent;
import io.seawall.spring.caching.ActiveLoads;
import io.seawall.spring.caching.AsyncWrites;
import io.seawall.spring.caching.EachKeyEviction;
import io.seawall.spring.caching.SeawallCache;
import io.seawall.spring.caching.TagEviction;
import io.seawall.spring.caching.Writes;
import io.seawall.spring.methods.CachedMethod;
import io.seawall.spring.methods.SeawallOperations;
import io.seawall.spring.methods.TagExpressions;
import io.seawall.spring.support.Invocation;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.cache.Cache;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheOperationInvocationContext;
import org.springframework.cache.interceptor.CacheOperationInvoker;
import org.springframework.cache.interceptor.CacheResolver;
import org.springframework.cache.interceptor.CacheableOperation;
import org.springframework.core.MethodClassKey;
import org.springframework.expression.ParseException;

/**
 * Takes the place of Spring's interceptor. Spring asks a cache, runs the method and then puts its
 * result, so the cache never learns that a load is under way. This one makes the method the loader.
 *
 * <p>Puts, evictions and other providers' caches stay with Spring's code, to which the guarded read
 * looks like the method itself.
 */
public final class GuardingInterceptor extends CacheInterceptor {
  private static final long serialVersionUID = 1;

  /** A method, and those of its operations that can run it as a loader. */
  private record Plan(
      CachedMethod method,
      List<Operation> reads,
      Map<CacheOperation, WriteForecast> forecasts,
      @Nullable AsyncReturnAdapter adapter,
      @Nullable Duration ttl,
      @Nullable TagExpressions tags) {
    @Nullable Object read(CachedCall call) throws Throwable {
      if (method.bulk != null) {
        return new BulkRead(call).result();
      }
      return adapter == null ? new BlockingRead(call).result() : adapter.resultOf(call);
    }
  }

  /** Spring asks for a call's caches before anything else, and tells nothing of the call. */
  private static final ThreadLocal<Writes> WRITES = new ThreadLocal<>();

  private final transient Map<MethodClassKey, Plan> plans = new ConcurrentHashMap<>();
  private final transient CacheInterceptor original;
  private final transient BeanFactory beans;
  private volatile boolean started;

  GuardingInterceptor(CacheInterceptor original, BeanFactory beans) {
    this.original = original;
    this.beans = beans;
    configure(
        original::getErrorHandler, original::getKeyGenerator, original::getCacheResolver, null);
    setCacheOperationSource(
        new SeawallOperations(requireNonNull(original.getCacheOperationSource())));
    setBeanFactory(beans);
  }

  @Override
  public void afterSingletonsInstantiated() {
    original.afterSingletonsInstantiated();
    super.afterSingletonsInstantiated();
    started = true;
  }

  @Override
  public @Nullable Object invoke(MethodInvocation call) throws Throwable {
    if (!started) {
      // Nor does Spring cache while beans are still being made.
      return call.proceed();
    }
    Object bean = requireNonNull(call.getThis());
    Plan plan = plan(call.getMethod(), bean);
    @Nullable Object[] arguments = plan.method.expandVarargs(call.getArguments());
    List<CacheTarget> targets = new ArrayList<>(1);
    boolean workForSpring = plan.reads.size() < plan.method.operations.size();
    for (Operation operation : plan.reads) {
      if (plan.method.bulk != null) {
        targets.addAll(BulkRead.targetsOf(plan.method, operation, bean, arguments));
      } else {
        workForSpring |= !addTargets(plan.method, operation, bean, arguments, targets);
      }
    }
    Invocation inner =
        targets.isEmpty()
            ? call::proceed
            : () ->
                plan.read(new CachedCall(plan.method, (ProxyMethodInvocation) call, targets, this));
    Object result = workForSpring ? throughSpring(plan.adapter, call, inner) : inner.run();
    return plan.method.forProxy(result, arguments);
  }

  /** Hides from Spring the caches that the read asks itself. */
  @Override
  protected Collection<? extends Cache> getCaches(
      CacheOperationInvocationContext<CacheOperation> context, CacheResolver resolver) {
    Writes ofCall = requireNonNull(WRITES.get());
    Collection<? extends Cache> caches =
        SeawallOperations.evictsTags(context.getOperation())
            ? List.of(new TagEviction(beans.getBean(Seawall.class), ofCall))
            : super.getCaches(context, resolver);
    Plan plan = plan(context.getMethod(), context.getTarget());
    if (context.getOperation() instanceof CacheableOperation read
        && !read.isSync()
        && !plan.reads.isEmpty()) {
      return caches.stream().filter(cache -> SeawallCache.serving(cache) == null).toList();
    }
    WriteForecast forecast = plan.forecasts.get(context.getOperation());
    if (forecast != null) {
      forecast.addTo(ofCall, List.copyOf(caches), context.getTarget(), context.getArgs());
    }
    Writes writes =
        context.getOperation() instanceof CacheableOperation ? ofCall.forFills() : ofCall;
    TagExpressions tags = plan.tags;
    Function<@Nullable Object, List<String>> tagsOf =
        tags == null ? null : value -> tags.of(value, null, context.getTarget(), context.getArgs());
    boolean each = SeawallOperations.evictsEach(context.getOperation());
    return caches.stream()
        .map(cache -> Operation.withTtl(cache, plan.ttl))
        .map(cache -> SeawallCache.replacing(cache, view -> view.writingWith(writes, tagsOf)))
        .map(cache -> each ? new EachKeyEviction(cache) : cache)
        .toList();
  }

  Operation prepare(CacheOperation declared, CachedMethod method) {
    return new Operation(declared, method, this, beans);
  }

  /** Returns whether all the operation's caches are Seawall's. */
  private static boolean addTargets(
      CachedMethod method,
      Operation operation,
      Object bean,
      @Nullable Object[] arguments,
      List<CacheTarget> targets) {
    List<Cache> caches = operation.caches(bean, arguments);
    boolean all = !caches.isEmpty();
    Object key = null;
    for (Cache cache : caches) {
      SeawallCache view = SeawallCache.serving(cache);
      all &= view != null;
      if (view != null && key == null && operation.applies(caches, bean, arguments)) {
        key = operation.key(caches, bean, arguments);
        if (key == null) {
          view.served().warnOfUnusableKey(method);
        }
      }
      if (view != null && key != null) {
        CacheTarget target = new CacheTarget(view, key, operation);
        if (!target.isAmong(targets) && !ActiveLoads.covers(target)) {
          targets.add(target);
        }
      }
    }
    return all;
  }

  private @Nullable Object throughSpring(
      @Nullable AsyncReturnAdapter adapter, MethodInvocation call, Invocation inner)
      throws Throwable {

    Writes outer = WRITES.get();
    Writes writes = adapter == null ? new Writes() : new AsyncWrites();
    WRITES.set(writes);
    WriteIntent[] intent = {WriteIntent.NONE};
    try {
      Object result =
          executeInSpring(
              call,
              () -> {
                if (adapter == null || !adapter.startsAtSubscription()) {
                  intent[0] = writes.intendExpected();
                }
                return inner.run();
              });
      if (adapter != null && result != null) {
        result = adapter.withWrites(result, (AsyncWrites) writes, intent[0]);
        intent[0] = WriteIntent.NONE;
      }
      return result;
    } finally {
      intent[0].close();
      WRITES.set(outer);
    }
  }

  private @Nullable Object executeInSpring(MethodInvocation call, Invocation inner)
      throws Throwable {
    Object bean = requireNonNull(call.getThis());
    CacheOperationInvoker invoker =
        () -> {
          try {
            return inner.run();
          } catch (Throwable failure) {
            throw new CacheOperationInvoker.ThrowableWrapper(failure);
          }
        };
    try {
      return execute(invoker, bean, call.getMethod(), call.getArguments());
    } catch (CacheOperationInvoker.ThrowableWrapper wrapper) {
      throw wrapper.getOriginal();
    }
  }

  private Map<CacheOperation, WriteForecast> forecastsOf(CachedMethod method) {
    Map<CacheOperation, WriteForecast> forecasts = new HashMap<>();
    for (CacheOperation declared : method.operations) {
      try {
        if (WriteForecast.isPossibleFor(declared)) {
          forecasts.put(declared, new WriteForecast(prepare(declared, method)));
        }
      } catch (ParseException e) {
        logger.debug("Spring reports this if it comes to use the expression", e);
      }
    }
    return forecasts;
  }

  private static @Nullable AsyncReturnAdapter adapterOf(CachedMethod method) {
    if (method.reactiveType != null) {
      return new ReactiveReturnAdapter(method.reactiveType);
    }
    return method.async ? new FutureReturnAdapter() : null;
  }

  private Plan plan(Method called, Object bean) {
    Class<?> targetClass = AopProxyUtils.ultimateTargetClass(bean);
    // Many repositories share one target class, and differ only in their proxy's interface.
    MethodClassKey key =
        new MethodClassKey(called, bean instanceof Proxy ? bean.getClass() : targetClass);
    Plan plan = plans.get(key);
    if (plan == null) {
      var found = requireNonNull(getCacheOperationSource()).getCacheOperations(called, targetClass);
      CachedMethod method =
          new CachedMethod(
              called, targetClass, bean.getClass(), requireNonNullElse(found, List.of()));
      List<Operation> reads =
          method.operations.stream()
              .filter(it -> it instanceof CacheableOperation && method.whyNotALoader() == null)
              .map(it -> prepare(it, method))
              .toList();
      plan =
          new Plan(
              method,
              reads,
              forecastsOf(method),
              adapterOf(method),
              method.ttl(beans),
              TagExpressions.of(method, beans));
      plans.put(key, plan);
    }
    return plan;
  }
}
