package io.seawall.shop;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A priced cart. An id that is given twice is bought twice. */
public record Cart(List<Product> items, List<Long> unknownIds, long totalCents) {
  static final int MAX_ITEMS = 100;

  static Cart of(List<Long> ids, Map<Long, Product> found) {
    List<Product> items = ids.stream().map(found::get).filter(Objects::nonNull).toList();
    return new Cart(
        items,
        ids.stream().filter(id -> !found.containsKey(id)).toList(),
        items.stream().mapToLong(Product::priceCents).sum());
  }
}
