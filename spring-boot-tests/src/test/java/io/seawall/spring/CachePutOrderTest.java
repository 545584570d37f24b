package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Caching;
import org.springframework.context.ConfigurableApplicationContext;
import reactor.core.publisher.Mono;

/** A {@code @CachePut} ignores the evictions of its own call, and yields to all others. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CachePutOrderTest {
  /** Equal keys may have other names, so a put under one clears the cache first. */
  record Unordered(List<String> words) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Unordered that && Set.copyOf(words).equals(Set.copyOf(that.words));
    }

    @Override
    public int hashCode() {
      return Set.copyOf(words).hashCode();
    }
  }

  static class Rows {
    @CachePut(cacheNames = "loose", key = "#key")
    public String save(Unordered key, Supplier<String> method) {
      return method.get();
    }

    @CacheEvict("loose")
    public void evict(Unordered key) {}

    @Caching(
        evict = @CacheEvict(cacheNames = "anywhere", beforeInvocation = true),
        put = @CachePut("anywhere"))
    public CompletableFuture<String> replace(long id) {
      return CompletableFuture.completedFuture("new");
    }

    @CachePut(cacheNames = "anywhere", key = "#id")
    public Mono<String> saveLater(long id, String row) {
      return Mono.fromSupplier(() -> row);
    }
  }

  private final ConfigurableApplicationContext app =
      Apps.start(Rows.class, Apps.fleet("seawall.caches.anywhere.load-on-any-thread=true"));
  private final Rows rows = app.getBean(Rows.class);
  private final Unordered key = new Unordered(List.of("x", "y"));

  @AfterAll
  void close() {
    app.close();
  }

  @Test
  void aPutThatMustClearIsStored() {
    rows.save(key, () -> "saved");

    assertThat(Apps.cache(app, "loose").get(key, String.class)).isEqualTo("saved");
  }

  @Test
  void itsClearDoesNotHideAnEvictionDuringTheMethod() {
    rows.save(
        key,
        () -> {
          Apps.resultOf(Apps.inThread(() -> evict(key)));
          return "older";
        });

    assertThat(Apps.cache(app, "loose").get(key)).isNull();
  }

  @Test
  void anAsynchronousPutFollowsItsEvictionBeforeTheMethod() {
    rows.replace(1).join();

    assertThat(Apps.cache(app, "anywhere").get(1L, String.class)).isEqualTo("new");
  }

  /** Both methods are called before either result is subscribed to. */
  @Test
  void aReactivePutBeginsAtItsSubscription() {
    rows.saveLater(2, "first").then(rows.saveLater(2, "second")).block();

    assertThat(Apps.cache(app, "anywhere").get(2L, String.class)).isEqualTo("second");
  }

  private String evict(Unordered evicted) {
    rows.evict(evicted);
    return "evicted";
  }
}
