package io.seawall.shop;

import java.util.List;
import java.util.Set;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.stereotype.Service;

/** Prices carts. It is a bean of its own because Spring does not cache a bean's calls to itself. */
@Service
public class Carts {
  private final Catalog catalog;

  Carts(Catalog catalog) {
    this.catalog = catalog;
  }

  /** The cache has {@code depends-on-reads}, so an edit of a product drops every cart with it. */
  @Cacheable("carts")
  public Cart price(List<Long> ids) {
    return Cart.of(ids, catalog.products(Set.copyOf(ids)));
  }
}
