package io.seawall.shop;

import io.seawall.GuardedCache;
import java.util.List;
import java.util.Optional;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The shop's reads and its one write. The annotations are Spring's own. */
@Service
public class Catalog {
  private final ProductMapper mapper;
  private final GuardedCache<Long, Product> cartItems;

  Catalog(ProductMapper mapper, GuardedCache<Long, Product> cartItems) {
    this.mapper = mapper;
    this.cartItems = cartItems;
  }

  /** However many callers miss at once, on however many instances, this runs once. */
  @Cacheable("products")
  public Optional<Product> product(long id) {
    return mapper.find(id);
  }

  @Cacheable("stock")
  public Optional<Integer> stock(long id) {
    return mapper.stock(id);
  }

  /** Each product is cached by itself, and those that are missing are loaded in one query. */
  public Cart cart(List<Long> ids) {
    return Cart.of(ids, cartItems.getAll(ids));
  }

  /**
   * All three invalidations wait for the commit. Any sooner, and a reader could load the old row
   * again and cache it.
   */
  @Transactional
  @CacheEvict(
      cacheNames = {"products", "stock"},
      key = "#id")
  public void update(long id, Change change) {
    if (!mapper.update(id, change)) {
      // Throwing skips the eviction, which would tell the filters that this id may have a row.
      throw Refusals.noProduct(id);
    }
    cartItems.invalidate(id);
  }
}
