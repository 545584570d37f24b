package io.seawall.spring.intercept;

import static java.util.Objects.requireNonNull;

import io.seawall.LoadControl;
import io.seawall.spi.IntegratedLoad;
import io.seawall.spring.caching.LoadTarget;
import io.seawall.spring.caching.SeawallCache;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.Cache;

/** A cache that a call reads, under one annotation's key. */
final class CacheTarget extends LoadTarget {
  private final SeawallCache view;
  private final Operation operation;

  /** Null unless the key is that of one of a bulk method's ids. */
  private final @Nullable Object id;

  CacheTarget(SeawallCache view, Object key, Operation operation) {
    this(view, key, operation, null);
  }

  CacheTarget(SeawallCache view, Object key, Operation operation, @Nullable Object id) {
    super(view.served(), view.lifespan(), key);
    this.view = view;
    this.id = id;
    this.operation = operation;
  }

  SeawallCache view() {
    return view;
  }

  Operation operation() {
    return operation;
  }

  Object id() {
    return requireNonNull(id);
  }

  /** Gives the load of this entry its method's tags. */
  void tag(@Nullable Object value, Object bean, @Nullable Object[] arguments, LoadControl control) {
    if (operation.tags != null) {
      ((IntegratedLoad) control).tag(key(), operation.tags.of(value, id, bean, arguments));
    }
  }

  /** The key as this thread makes it. */
  @Nullable Object keyHere(List<Cache> caches, Object bean, @Nullable Object[] arguments) {
    return id == null
        ? operation.key(caches, bean, arguments)
        : operation.keyOfId(id, caches, bean, arguments);
  }
}
