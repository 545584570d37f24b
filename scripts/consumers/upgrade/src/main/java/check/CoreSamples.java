package check;

import check.Model.Card;
import check.Model.Customer;
import check.Model.Member;
import check.Model.Payment;
import check.Model.Product;
import check.Model.Result;
import check.Model.Size;
import check.Model.Sku;
import check.Model.Stamps;
import check.Model.Voucher;
import io.seawall.GuardedCache;
import io.seawall.Seawall;
import io.seawall.TypeRef;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.IntFunction;

/** The kinds of keys and values, in caches that are built by hand. */
final class CoreSamples {
  private final Seawall seawall;
  private final Duration sourceLag;
  private final Map<String, Sample> samples = new LinkedHashMap<>();

  CoreSamples(Seawall seawall, Duration sourceLag) {
    this.seawall = seawall;
    this.sourceLag = sourceLag;
  }

  Map<String, Sample> all() {
    addValues();
    addCollections();
    addKeys();
    return samples;
  }

  private void addValues() {
    value("string", TypeRef.of(String.class), n -> "text " + n);
    value("long-string", TypeRef.of(String.class), n -> ("茶 " + n).repeat(20_000));
    value("long", TypeRef.of(Long.class), n -> (long) n << 40);
    value("bytes", TypeRef.of(byte[].class), n -> new byte[] {0, -1, (byte) n});
    value("enum", TypeRef.of(Size.class), n -> Size.values()[n]);
    value("record", TypeRef.of(Product.class), Product::of);
    value("jdk-types", TypeRef.of(Stamps.class), Stamps::of);
    value("bean", TypeRef.of(Customer.class), Customer::new);
    value("subclass", TypeRef.of(Customer.class), Member::new);
    value(
        "sealed", TypeRef.of(Payment.class), n -> n % 2 == 0 ? new Card(n) : new Voucher("v" + n));
    value("generic", new TypeRef<Result<Product>>() {}, n -> new Result<>(200, Product.of(n)));
    value("optional", new TypeRef<Optional<Product>>() {}, n -> Optional.of(Product.of(n)));
    value("object", TypeRef.of(Object.class), n -> List.of(Product.of(n), new Member(n), 7L));
  }

  private void addCollections() {
    TypeRef<List<Customer>> list = new TypeRef<>() {};
    value("array", TypeRef.of(Product[].class), n -> new Product[] {Product.of(n), null});
    value("list-of", list, n -> List.of(new Customer(n), new Member(n)));
    value("array-list", list, n -> new ArrayList<>(List.of(new Customer(n), new Member(n))));
    value("singleton-list", list, n -> Collections.singletonList(new Customer(n)));
    value(
        "unmodifiable-list",
        list,
        n -> Collections.unmodifiableList(new ArrayList<>(List.of(new Customer(n)))));
    value("hash-set", new TypeRef<Set<Integer>>() {}, n -> new HashSet<>(Set.of(n, 100)));
    value("enum-set", new TypeRef<Set<Size>>() {}, n -> EnumSet.of(Size.NONE, Size.values()[n]));
    value("map-of", new TypeRef<Map<String, Product>>() {}, n -> Map.of("a", Product.of(n)));
    value("tree-map", new TypeRef<Map<Long, String>>() {}, n -> new TreeMap<>(Map.of(1L, "v" + n)));
    value(
        "row",
        new TypeRef<Map<String, Object>>() {},
        n -> new LinkedHashMap<>(Map.of("id", n, "price", BigDecimal.TEN, "name", "tea")));
  }

  private void addKeys() {
    key("int", TypeRef.of(Integer.class), -7);
    key("string", TypeRef.of(String.class), "a b:{c}/茶");
    key("digits", TypeRef.of(String.class), "42");
    key("long-string", TypeRef.of(String.class), "k".repeat(2_000));
    key("boolean", TypeRef.of(Boolean.class), true);
    key("decimal", TypeRef.of(BigDecimal.class), new BigDecimal("1.50"));
    key("bytes", TypeRef.of(byte[].class), new byte[] {0, -1, 7});
    key("uuid", TypeRef.of(UUID.class), new UUID(1, 2));
    key("enum", TypeRef.of(Size.class), Size.XL);
    key("date", TypeRef.of(LocalDate.class), LocalDate.of(2024, 2, 29));
    key("instant", TypeRef.of(Instant.class), Instant.ofEpochSecond(1_700_000_000, 123));
    key("record", TypeRef.of(Sku.class), new Sku("eu", 42));
    key("list", new TypeRef<List<Long>>() {}, List.of(3L, 1L, 2L));
    key("set", new TypeRef<Set<String>>() {}, Set.of("a", "b", "c"));
  }

  private <V> void value(String name, TypeRef<V> type, IntFunction<V> values) {
    add("value-" + name, TypeRef.of(Long.class), 42L, type, values);
  }

  private <K> void key(String name, TypeRef<K> type, K key) {
    add("key-" + name, type, key, TypeRef.of(Product.class), Product::of);
  }

  @SuppressWarnings("unchecked")
  private <K, V> void add(
      String name, TypeRef<K> keyType, K key, TypeRef<V> valueType, IntFunction<V> values) {
    var builder = seawall.cache(name, keyType, valueType).sourceLag(sourceLag);
    if (valueType.type() == Object.class) {
      builder.allowTypes("check");
    }
    GuardedCache<K, V> cache =
        builder.build(
            any -> {
              throw new IllegalStateException("Each read brings its own loader");
            });
    samples.put(
        name,
        new Sample(
            values,
            source -> cache.get(key, any -> (V) source.get()),
            value -> cache.put(key, (V) value),
            () -> cache.invalidate(key),
            cache::clear));
  }
}
