package io.seawall.internal.value;

import io.seawall.TypeRef;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Types that the codec's tests store. */
final class Samples {
  private static final ValueSerializer<Object> ANYTHING = anything();

  private Samples() {}

  static <V> ValueSerializer<V> values(Class<V> type, String... allowed) {
    return new ValueSerializer<>(type, null, List.of(allowed), new TrustedClasses(), null);
  }

  static <V> ValueSerializer<V> values(TypeRef<V> type) {
    return new ValueSerializer<>(type.type());
  }

  /** Takes any class of these tests. */
  static ValueSerializer<Object> anything() {
    return values(Object.class, Samples.class.getPackageName());
  }

  static <V> V decode(ValueSerializer<V> values, byte[] bytes) {
    return values.decode(bytes, 0, bytes.length);
  }

  static <V> V roundTrip(ValueSerializer<V> values, V value) {
    return decode(values, values.encode(value));
  }

  /** The value after a round trip, and its copy. */
  @SuppressWarnings("unchecked")
  static <T> List<T> both(T value) {
    return List.of((T) roundTrip(ANYTHING, value), (T) ANYTHING.copierOf(value, true).apply(value));
  }

  enum Size {
    SMALL,
    LARGE {}
  }

  record Sku(long id, String colour) {}

  record Box<T>(T content) {}

  /** Has neither setters nor a no-argument constructor. */
  static final class Product {
    final long id;
    String name;
    BigDecimal price;
    Instant changed;
    Size size;
    List<String> tags;

    Product(long id) {
      this.id = id;
      name = "kettle " + id;
      price = new BigDecimal("19.90");
      changed = Instant.ofEpochSecond(1_700_000_000, 5);
      size = Size.LARGE;
      tags = new ArrayList<>(List.of("steel", "红"));
    }
  }

  /** A list with a field of its own, as paging libraries return. */
  static class Page<E> extends ArrayList<E> {
    private static final long serialVersionUID = 1L;
    long total;
  }

  /** Hashes by a field that is set after its neighbours are. */
  static class Node {
    Set<Node> neighbours = new HashSet<>();
    Sku sku;

    @Override
    public boolean equals(Object other) {
      return other instanceof Node node && Objects.equals(sku, node.sku);
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(sku);
    }
  }

  static class Link {
    Object next;
  }
}
