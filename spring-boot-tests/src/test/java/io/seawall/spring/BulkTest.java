package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.ConfigurableApplicationContext;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** {@link CacheableEach} and {@link CacheEvictEach}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BulkTest {
  record Row(long id, String name) {}

  /** Negative ids have no row. */
  static class Rows {
    static final Source SOURCE = new Source();
    static final List<List<Long>> ASKED = new CopyOnWriteArrayList<>();

    @Cacheable("rows")
    public Row find(long id) {
      return query(List.of(id)).stream().findFirst().orElse(null);
    }

    @Cacheable("rows")
    public Row require(long id) {
      return query(List.of(id)).stream().findFirst().orElseThrow();
    }

    @Cacheable("rows")
    public Mono<Row> requireLater(long id) {
      return Flux.fromIterable(query(List.of(id))).single();
    }

    @CacheableEach("rows")
    public Map<Long, Row> map(Set<Long> ids) {
      return query(ids).stream().collect(Collectors.toMap(Row::id, row -> row));
    }

    @CacheableEach(cacheNames = "rows", batchSize = 3, unless = "#result?.id == 52")
    public List<Row> list(Iterable<Long> ids) {
      return query(ids);
    }

    @Cacheable("translations")
    public Row translate(String language, long id) {
      return new Row(id, "single " + language);
    }

    @CacheableEach("translations")
    public List<Row> translateAll(String language, List<Long> ids) {
      return ids.stream().map(id -> new Row(id, "bulk " + language)).toList();
    }

    @CacheableEach(cacheNames = "translations", key = "'row:' + #id")
    public List<Row> prefixed(List<Long> ids) {
      return query(ids);
    }

    /** As a database whose collation ignores case. */
    @CacheableEach("codes")
    public Map<String, String> codes(List<String> codes) {
      return codes.stream().collect(Collectors.toMap(String::toUpperCase, code -> "found"));
    }

    @CacheableEach("rows")
    public List<Row> twice(List<Long> ids) {
      return List.of(new Row(ids.get(0), "a"), new Row(ids.get(0), "b"));
    }

    @CacheEvict("rows")
    public void evict(long id) {}

    @CacheEvictEach(cacheNames = "rows", keys = "#ids")
    public void evictAll(List<Integer> ids) {}

    @CacheEvictEach(cacheNames = "rows", keys = "#result.![id]")
    public Mono<List<Row>> saveAll(List<Row> rows) {
      return Mono.just(rows);
    }

    private static List<Row> query(Iterable<Long> ids) {
      List<Long> asked = StreamSupport.stream(ids.spliterator(), false).toList();
      ASKED.add(asked);
      String version = SOURCE.read();
      return asked.stream().filter(id -> id > 0).sorted().map(id -> new Row(id, version)).toList();
    }
  }

  static class TwoCollections {
    @CacheableEach("rows")
    public List<Row> find(List<Long> ids, List<String> columns) {
      return List.of();
    }
  }

  private final String[] fleet = Apps.fleet("seawall.defaults.source-lag=0");
  private final ConfigurableApplicationContext app = Apps.start(Rows.class, fleet);
  private final Rows rows = app.getBean(Rows.class);

  @BeforeEach
  void reset() {
    Rows.SOURCE.reset();
    Rows.ASKED.clear();
  }

  @AfterAll
  void close() {
    app.close();
  }

  @Test
  void theMethodGetsOnlyTheMissingIdsAndSharesItsEntries() {
    rows.find(1);
    assertThat(rows.map(Set.of(1L, 2L))).containsOnlyKeys(1L, 2L);
    assertThat(rows.list(List.of(3L, -4L, 2L, 1L, 3L)))
        .extracting(Row::id)
        .containsExactly(3L, 2L, 1L);
    assertThat(rows.map(Set.of(3L, -4L))).containsOnlyKeys(3L);
    assertThat(rows.find(3)).isEqualTo(new Row(3, "v1"));
    assertThat(Rows.ASKED).containsExactly(List.of(1L), List.of(2L), List.of(3L, -4L));
  }

  @Test
  void evictionsOfOneKeyAndOfManyReachBothMethods() {
    List<Long> ids = List.of(11L, 12L, 13L, 14L, 15L);
    rows.list(ids);
    Rows.SOURCE.version = "v2";
    rows.evict(11);
    rows.evictAll(List.of(12, 13));
    rows.evictAll(null);
    rows.saveAll(List.of(new Row(14, "v2"))).block();
    assertThat(rows.find(12).name()).isEqualTo("v2");
    assertThat(rows.list(ids)).extracting(Row::name).containsExactly("v2", "v2", "v2", "v2", "v1");
  }

  @Test
  void aCallerWaitsForTheIdsThatAnotherIsLoading() {
    long waits = Apps.guarded(app, "rows").stats().waits();
    Rows.SOURCE.hold();
    Future<List<Row>> bulk = Apps.inThread(() -> rows.list(List.of(21L, 22L)));
    Apps.until(Rows.SOURCE::isWaitedFor);
    Future<Row> single = Apps.inThread(() -> rows.find(22));
    Apps.until(() -> Apps.guarded(app, "rows").stats().waits() > waits);
    Rows.SOURCE.release();
    assertThat(Apps.resultOf(bulk)).contains(Apps.resultOf(single));
    assertThat(Rows.ASKED).hasSize(1);
  }

  @Test
  void anAbsentRowDoesNotTurnAnotherMethodsExceptionIntoNull() {
    rows.map(Set.of(-31L));
    assertThatThrownBy(() -> rows.require(-31)).isInstanceOf(NoSuchElementException.class);
    assertThatThrownBy(() -> rows.requireLater(-31).block())
        .isInstanceOf(NoSuchElementException.class);
    assertThat(rows.find(-31)).isNull();
    Rows.ASKED.clear();
    assertThat(rows.find(-31)).isNull();
    assertThat(Rows.ASKED).isEmpty();
  }

  @Test
  void otherArgumentsOrAnExpressionMakeTheKey() {
    rows.translate("fr", 41);
    assertThat(rows.translateAll("fr", List.of(41L, 42L)))
        .extracting(Row::name)
        .containsExactly("single fr", "bulk fr");
    assertThat(rows.translateAll("de", List.of(41L)))
        .extracting(Row::name)
        .containsExactly("bulk de");
    rows.prefixed(List.of(43L));
    assertThat(Apps.cache(app, "translations").get("row:43", Row.class))
        .isEqualTo(new Row(43, "v1"));
  }

  @Test
  void idsComeInBatchesAndUnlessJudgesEachRow() {
    List<Long> ids = List.of(51L, 52L, 53L, 54L);
    assertThat(rows.list(ids)).isEqualTo(rows.list(ids)).hasSize(4);
    assertThat(Rows.ASKED).containsExactly(List.of(51L, 52L, 53L), List.of(54L), List.of(52L));
  }

  @Test
  void rowsThatDoNotMatchTheIdsAreReturnedUncached() {
    String log =
        Apps.logOf(
            () -> {
              assertThat(rows.codes(List.of("abc"))).containsOnlyKeys("ABC");
              assertThat(rows.twice(List.of(61L))).hasSize(2);
            });
    assertThat(log)
        .contains("Rows.codes returned a row whose id", "Rows.twice returned several rows");
    assertThat(Apps.cache(app, "codes").get("abc")).isNull();
  }

  @Test
  void withoutSeawallNothingGoesStale() {
    try (var plain =
        Apps.builder("seawall.enabled=false")
            .sources(Apps.Small.class, Rows.class, ConcurrentMapCacheManager.class)
            .run()) {
      Rows own = plain.getBean(Rows.class);
      own.find(1);
      own.list(List.of(1L));
      Rows.SOURCE.version = "v2";
      assertThat(own.list(List.of(1L))).containsExactly(new Row(1, "v2"));
      own.evictAll(List.of(1));
      assertThat(own.find(1).name()).isEqualTo("v2");
    }
  }

  @Test
  void aSignatureThatDoesNotFitFailsStartUp() {
    assertThatThrownBy(() -> Apps.start(TwoCollections.class))
        .hasMessageContainingAll("TwoCollections.find", "exactly one parameter");
  }
}
