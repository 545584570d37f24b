package io.seawall.spring.intercept;

import static java.util.Objects.requireNonNull;

import io.seawall.LoadControl;
import io.seawall.spring.caching.ActiveLoads;
import io.seawall.spring.caching.SeawallCache;
import io.seawall.spring.caching.ServedCache;
import io.seawall.spring.methods.BulkSignature;
import io.seawall.spring.methods.CachedMethod;
import io.seawall.spring.support.Items;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;
import org.springframework.expression.EvaluationException;

/** Reads the cache for a {@link CacheableEach} method, which loads the missing ids in batches. */
final class BulkRead {
  private final CachedCall call;
  private final BulkSignature signature;
  private final ServedCache cache;
  private final Map<Object, CacheTarget> byKey = new LinkedHashMap<>();
  private final Thread caller = Thread.currentThread();

  /** What the method has returned to this caller, who gets those and not copies. */
  private final Map<Object, Object> ownRows = new HashMap<>();

  BulkRead(CachedCall call) {
    this.call = call;
    signature = requireNonNull(call.method.bulk);
    cache = call.targets.get(0).cache();
    call.targets.forEach(target -> byKey.putIfAbsent(target.key(), target));
  }

  /** One for each id, or none if the call cannot be cached. */
  static List<CacheTarget> targetsOf(
      CachedMethod method, Operation operation, Object bean, @Nullable Object[] arguments) {
    List<Cache> caches = operation.caches(bean, arguments);
    SeawallCache view = caches.size() == 1 ? SeawallCache.serving(caches.get(0)) : null;
    // Any other Iterable may be good for one pass only.
    if (view == null
        || !(arguments[requireNonNull(method.bulk).idsAt()] instanceof Collection<?> ids)) {
      return List.of();
    }
    List<CacheTarget> targets = new ArrayList<>(ids.size());
    for (Object id : ids) {
      Object key = id == null ? null : operation.keyOfId(id, caches, bean, arguments);
      CacheTarget target = key == null ? null : new CacheTarget(view, key, operation, id);
      if (target == null || ActiveLoads.covers(target)) {
        return List.of();
      }
      targets.add(target);
    }
    return targets;
  }

  @Nullable Object result() throws Throwable {
    try {
      call.checkKeys();
      Map<Object, Object> found =
          cache.guarded().getAll(byKey.keySet(), this::load, signature.declared().batchSize());
      Map<Object, Object> rows = new LinkedHashMap<>();
      for (CacheTarget target : call.targets) {
        Object value = found.get(target.key());
        Object own = ownRows.get(target.id());
        if (value != null) {
          rows.put(
              target.id(), own != null ? own : requireNonNull(call.method.resultOf(value, cache)));
        }
      }
      return signature.resultOf(rows);
    } catch (RuntimeException e) {
      call.recoverFrom(e);
      return call.runInPlace();
    }
  }

  private Map<Object, Object> load(Set<Object> keys) throws Throwable {
    LoadControl control = LoadControl.current();
    CachedCall batch =
        call.forBatch(keys.stream().map(key -> requireNonNull(byKey.get(key))).toList());
    // Only a background refresh leaves the caller's thread.
    boolean inPlace = Thread.currentThread() == caller;
    Map<?, ?> rows = byId(inPlace ? batch.runInPlace() : batch.runAgain(), batch.targets);
    if (inPlace) {
      ownRows.putAll(rows);
    }
    Map<Object, Object> values = new HashMap<>();
    for (CacheTarget target : batch.targets) {
      Object value = batch.accept(target, rows.get(target.id()), true, control);
      if (value != null) {
        values.put(target.key(), value);
      }
    }
    return values;
  }

  /** A row that matches no id, as under a collation that ignores case, must not pass for absent. */
  private Map<?, ?> byId(@Nullable Object result, List<CacheTarget> asked) {
    Map<?, ?> rows = result instanceof Map<?, ?> map ? map : index(Items.of(result));
    if (!asked.stream()
        .map(CacheTarget::id)
        .collect(Collectors.toSet())
        .containsAll(rows.keySet())) {
      throw new CachedMethod.UnusableResultException(
          "%s returned a row whose id equals none that it was given. Make the ids agree, also in their types."
              .formatted(call.method));
    }
    return rows;
  }

  private Map<?, ?> index(List<Object> rows) {
    Operation operation = call.targets.get(0).operation();
    Map<@Nullable Object, Object> byId = new HashMap<>();
    for (Object row : rows) {
      Object id;
      try {
        id = operation.idOf(row);
      } catch (EvaluationException e) {
        throw new CachedMethod.UnusableResultException(
            "The rowId of %s cannot be read: %s. Name the rows' id there."
                .formatted(call.method, e.getMessage()));
      }
      if (byId.put(id, row) != null) {
        throw new CachedMethod.UnusableResultException(
            "%s returned several rows for one id. Let it return a map from id to list."
                .formatted(call.method));
      }
    }
    return byId;
  }
}
