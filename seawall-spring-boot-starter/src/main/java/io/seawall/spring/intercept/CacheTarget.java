package io.seawall.spring.intercept;

import io.seawall.spring.caching.LoadTarget;
import io.seawall.spring.caching.SeawallCache;

/** A cache that a call reads, under one annotation's key. */
final class CacheTarget extends LoadTarget {
  private final SeawallCache view;
  private final Operation operation;

  CacheTarget(SeawallCache view, Object key, Operation operation) {
    super(view.served(), view.lifespan(), key);
    this.view = view;
    this.operation = operation;
  }

  SeawallCache view() {
    return view;
  }

  Operation operation() {
    return operation;
  }
}
