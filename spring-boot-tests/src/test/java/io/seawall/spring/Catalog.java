package io.seawall.spring;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.Caching;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.Pageable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Annotated methods of every kind, as an application has them before it knows of Seawall. */
class Catalog {
  static final Source SOURCE = new Source();

  record Item(long id, String version) {}

  record Reply<T>(T data) {}

  enum Size {
    SMALL,
    LARGE
  }

  /** A DTO, as Lombok would write it. */
  static final class Query {
    String text;
    List<Long> ids = new ArrayList<>();

    Query(String text) {
      this.text = text;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Query query && text.equals(query.text) && ids.equals(query.ids);
    }

    @Override
    public int hashCode() {
      return text.hashCode();
    }
  }

  @Cacheable("items")
  public Item item(long id) throws IOException {
    return new Item(id, SOURCE.read());
  }

  @Cacheable(cacheNames = "items", sync = true)
  public Item synced(long id) {
    return new Item(id, SOURCE.read());
  }

  @Cacheable(
      cacheNames = "items",
      key = "#id",
      condition = "#id > 0 && #root.methodName == 'picky'",
      unless = "#result.version == 'draft'")
  public Item picky(long id) {
    return new Item(id, SOURCE.read());
  }

  @Cacheable(cacheNames = "items", key = "#id")
  public Item layered(long id, Catalog below) {
    return below.synced(id);
  }

  @Cacheable(cacheNames = "items", key = "#id")
  public Mono<Item> layeredLater(long id, Catalog below) {
    return below.mono(id);
  }

  @Cacheable({"first", "second"})
  public Item twice(long id) {
    return new Item(id, SOURCE.read());
  }

  @Caching(
      cacheable = {
        @Cacheable(cacheNames = "items", key = "#id"),
        @Cacheable(cacheNames = "items", key = "#alias")
      },
      evict = @CacheEvict(cacheNames = "first", key = "#id"))
  public Item combined(long id, long alias) {
    return new Item(id, SOURCE.read());
  }

  @Caching(
      cacheable = @Cacheable("first"),
      put = @CachePut(cacheNames = "items", key = "#result.id"))
  public Item readAndPut(long id) {
    return new Item(id, SOURCE.read());
  }

  @CachePut(cacheNames = "items", key = "#item.id")
  public Item save(Item item) {
    return item;
  }

  @CacheEvict("items")
  public void evict(long id) {
    SOURCE.read();
  }

  @CacheEvict(cacheNames = "items", beforeInvocation = true)
  public void evictBefore(long id) {
    SOURCE.read();
  }

  @CacheEvict(cacheNames = "items", allEntries = true)
  public void clear() {}

  @Cacheable("items")
  public Optional<Item> optional(long id) {
    return find(id);
  }

  @Cacheable("items")
  public CompletableFuture<Item> future(long id) {
    return CompletableFuture.supplyAsync(() -> find(id).orElse(null), Runnable::run);
  }

  @Cacheable("items")
  public CompletableFuture<Optional<Item>> futureOptional(long id) {
    return CompletableFuture.supplyAsync(() -> find(id), Runnable::run);
  }

  @Cacheable(cacheNames = "items", unless = "#result?.version == 'draft'")
  public Mono<Item> mono(long id) {
    return Mono.deferContextual(context -> Mono.justOrEmpty(find(context.getOrDefault("id", id))));
  }

  @Cacheable("lists")
  public Flux<Item> flux(long id) {
    return Flux.defer(() -> Flux.fromStream(find(id).stream())).flatMap(it -> Flux.just(it, it));
  }

  @CacheEvict("items")
  public Mono<Void> evictLater(long id) {
    return Mono.empty();
  }

  @CachePut(cacheNames = "items", key = "#item.id")
  public CompletableFuture<Item> saveLater(Item item) {
    return CompletableFuture.completedFuture(item);
  }

  @Cacheable("pages")
  public Page<Item> page(String category, Pageable page) {
    return new PageImpl<>(
        List.of(new Item(page.isPaged() ? page.getOffset() : -1, SOURCE.read())), page, 100);
  }

  @Cacheable("maps")
  public Map<Long, Set<Item>> grouped() {
    return Map.of(1L, Set.of(new Item(1, SOURCE.read())));
  }

  @Cacheable("texts")
  public String text(String a, String b, Size size) {
    return a + "|" + b + SOURCE.read();
  }

  @CacheEvict("texts")
  public void evictText(String a, String b, Size size) {}

  @Cacheable("texts")
  public String byAnything(Object key) {
    if (key instanceof Query query) {
      query.ids.add(7L);
    }
    return SOURCE.read() + "/" + SOURCE.loads();
  }

  @Cacheable("texts")
  public String joined(String first, String... rest) {
    return SOURCE.read();
  }

  @CacheEvict("texts")
  public void evictJoined(String first, String... rest) {}

  @Cacheable("shared")
  public Reply<List<Item>> sharedItems(long id) {
    return new Reply<>(List.of(new Item(id, SOURCE.read())));
  }

  @Cacheable("shared")
  public Reply<List<String>> sharedNames(long id) {
    return new Reply<>(List.of(SOURCE.read()));
  }

  @Cacheable("shared")
  public Item sharedItem(long id) {
    return new Item(id, SOURCE.read());
  }

  /** Negative ids have no row. */
  private static Optional<Item> find(long id) {
    String version = SOURCE.read();
    return id < 0 ? Optional.empty() : Optional.of(new Item(id, version));
  }
}
