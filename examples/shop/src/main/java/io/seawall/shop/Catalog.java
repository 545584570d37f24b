package io.seawall.shop;

import io.seawall.spring.CacheEvictTags;
import io.seawall.spring.CacheableEach;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.Caching;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** The shop's reads of the database, and its one write. */
@Service
public class Catalog {
  private final ProductMapper mapper;

  Catalog(ProductMapper mapper) {
    this.mapper = mapper;
  }

  /** However many callers miss at once, on however many instances, this runs once. */
  @Cacheable("products")
  public Optional<Product> product(long id) {
    return mapper.find(id);
  }

  /** Shares its entries with {@link #product}, and gets only the ids that are not cached. */
  @CacheableEach("products")
  public Map<Long, Product> products(Set<Long> ids) {
    return ids.isEmpty() ? Map.of() : mapper.findAll(ids);
  }

  @Cacheable("stock")
  public Optional<Integer> stock(long id) {
    return mapper.stock(id);
  }

  /** The products at one price in whole dollars. {@link CacheConfiguration} tags it with each. */
  @Cacheable("shelves")
  public List<Product> shelf(int dollars) {
    return mapper.pricedBetween(100L * dollars, 100L * dollars + 99);
  }

  /**
   * The keys reach the product, its stock and its new shelf. The tag reaches its old shelf, which
   * this method does not know. Nothing names the {@link Carts}, which depend on what they read.
   *
   * <p>All of it waits for the commit. Any sooner, and a reader could cache the old row again.
   */
  @Transactional
  @Caching(
      evict = {
        @CacheEvict(
            cacheNames = {"products", "stock"},
            key = "#id"),
        @CacheEvict(cacheNames = "shelves", key = "#change.priceCents / 100")
      })
  @CacheEvictTags("'product:' + #id")
  public void update(long id, Change change) {
    if (!mapper.update(id, change)) {
      // Throwing skips the eviction, which would tell the filters that this id may have a row.
      throw Refusals.noProduct(id);
    }
  }
}
