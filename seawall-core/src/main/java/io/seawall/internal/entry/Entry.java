package io.seawall.internal.entry;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A decoded value with its deadlines. */
public class Entry<V> {
  private final @Nullable V value;
  private final @Nullable UnaryOperator<V> copier;
  private final int size;
  private final boolean localOnly;
  private final boolean comparable;
  private final Lifetime lifetime;
  private final @Nullable Dependencies dependencies;

  /**
   * Takes ownership of the value.
   *
   * @param value null for "no such row"
   * @param copier makes each caller's own copy; null if callers get this very instance
   * @param size the value's encoded size in bytes, or 0 if it has no encoding
   */
  public Entry(@Nullable V value, @Nullable UnaryOperator<V> copier, int size, Lifetime lifetime) {
    this(value, copier, size, false, false, lifetime, null);
  }

  private Entry(
      @Nullable V value,
      @Nullable UnaryOperator<V> copier,
      int size,
      boolean localOnly,
      boolean comparable,
      Lifetime lifetime,
      @Nullable Dependencies dependencies) {
    this.dependencies = dependencies;
    this.comparable = comparable;
    this.localOnly = localOnly;
    this.value = value;
    this.copier = copier;
    this.size = size;
    this.lifetime = lifetime;
  }

  /** The same value with other deadlines. */
  public Entry(Entry<V> entry, Lifetime lifetime) {
    this(
        entry.value,
        entry.copier,
        entry.size,
        entry.localOnly,
        entry.comparable,
        lifetime,
        entry.dependencies);
  }

  /** The same entry, as one that Redis will never have. */
  public final Entry<V> asLocalOnly() {
    return new Entry<>(value, copier, size, true, comparable, lifetime, dependencies);
  }

  public final boolean isLocalOnly() {
    return localOnly;
  }

  /** The same entry, as one that a later load must find again unless its key is written. */
  public final Entry<V> asComparable() {
    return new Entry<>(value, copier, size, localOnly, true, lifetime, dependencies);
  }

  public final Entry<V> with(@Nullable Dependencies others) {
    return others == null && dependencies == null
        ? this
        : new Entry<>(value, copier, size, localOnly, comparable, lifetime, others);
  }

  /** Null in a cache that has no tags, no tenants and no dependencies on reads. */
  public final @Nullable Dependencies dependencies() {
    return dependencies;
  }

  public final List<WriteTarget> targets() {
    return dependencies == null ? List.of() : dependencies.targets();
  }

  public final boolean hasBrokenDependency() {
    return dependencies != null && dependencies.areBroken();
  }

  public final boolean isComparable() {
    return comparable;
  }

  public static <V> Entry<V> absent(Lifetime lifetime) {
    return new Entry<>(null, null, 0, lifetime);
  }

  public final boolean absent() {
    return value == null;
  }

  /** The value for one caller. */
  public final @Nullable V valueForCaller() {
    return copier == null || value == null ? value : copier.apply(value);
  }

  /** The entry's own instance, which must be neither changed nor given to a caller. */
  public final @Nullable V ownValue() {
    return value;
  }

  public final int size() {
    return size;
  }

  public final Lifetime lifetime() {
    return lifetime;
  }
}
