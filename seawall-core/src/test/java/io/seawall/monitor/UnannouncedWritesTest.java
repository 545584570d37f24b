package io.seawall.monitor;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.TypeRef;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A reload finds the write that nobody announced, and no other. */
class UnannouncedWritesTest {
  private static final Duration TTL = Duration.ofSeconds(100);
  private static final Duration EXPIRY = TTL.plusSeconds(1);

  /** Its change is never announced. Once that is counted, any other would have been. */
  private static final long FORGOTTEN = 99;

  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);
  private final List<Alert> heard = new CopyOnWriteArrayList<>();
  private Seawall node;

  @ParameterizedTest
  @CsvSource({"STANDALONE, 90", "STANDALONE, 101", "NO_REDIS, 90", "NO_REDIS, 101"})
  void aRefreshOrAReloadFindsItWithNoQueryOfItsOwn(Deployment deployment, int seconds) {
    GuardedCache<Long, Row> rows = rowsOn(deployment);
    Fleet.ids(1, 4).forEach(rows::get);
    rows.invalidateAll(Fleet.ids(11, 15));
    fleet.database.update(1);
    skip(Duration.ofSeconds(seconds));

    Fleet.ids(1, 4).forEach(rows::get);
    fleet.passUntil(Duration.ofSeconds(15), () -> !heard.isEmpty());

    assertThat(heard.get(0).message())
        .contains("(rows): 25.0% of reloads found an unannounced change", "@CacheEvict");
    assertThat(activity().reloads()).isEqualTo(4);
    assertThat(activity().unannouncedChanges()).isOne();
    assertThat(fleet.database.queries()).isEqualTo(8);
  }

  @Test
  void anotherNodesValuesAndWritesCountToo() {
    GuardedCache<Long, Row> rows = rowsOn(Deployment.STANDALONE);
    GuardedCache<Long, Row> other = fleet.rows(builder -> builder.ttl(TTL));
    other.get(1L);
    other.invalidateAll(Fleet.ids(11, 15));
    fleet.database.update(1);
    skip(EXPIRY);

    rows.get(1L);

    fleet.passUntil(Duration.ofSeconds(15), () -> !heard.isEmpty());
    assertThat(heard.get(0).kind()).isEqualTo(AlertKind.UNANNOUNCED_WRITES);
  }

  @ParameterizedTest
  @EnumSource(names = {"STANDALONE", "NO_REDIS"})
  void announcedWritesAndPutsAreNotCounted(Deployment deployment) throws Exception {
    GuardedCache<Long, Row> rows = rowsOn(deployment);
    GuardedCache<Long, Row> writer =
        deployment == Deployment.NO_REDIS ? rows : fleet.rows(builder -> builder.ttl(TTL));
    List.of(1L, 2L, 3L, FORGOTTEN).forEach(rows::get);
    writer.put(4L, new Row(4, 77));
    writer.invalidate(5L);
    fleet.awaitLog();
    // From a replica that lags.
    rows.get(5L);
    List.of(1L, 2L, 3L, 5L, FORGOTTEN).forEach(fleet.database::update);
    writer.invalidate(1L);
    skip(EXPIRY);

    List.of(1L, 2L, 4L, 5L).forEach(rows::get);
    // Announced after its reload, and during it.
    writer.invalidate(2L);
    Gate query = fleet.database.pauseNext();
    Future<Row> reload = fleet.start(() -> rows.get(3L));
    query.awaitArrival();
    writer.invalidate(3L);
    fleet.awaitLog();
    query.open();
    reload.get();
    rows.get(FORGOTTEN);

    fleet.passUntil(Duration.ofSeconds(15), () -> activity().unannouncedChanges() > 0);
    assertThat(activity().unannouncedChanges()).isOne();
  }

  @ParameterizedTest
  @EnumSource(names = {"STANDALONE", "NO_REDIS"})
  void theInvalidationOfATagIsAnAnnouncement(Deployment deployment) {
    start(deployment);
    GuardedCache<Long, Row> rows =
        fleet.rows(node, builder -> builder.ttl(TTL).tags((id, row) -> List.of(row.toString())));
    List<Long> ids = List.of(1L, 2L, 3L, 4L, 5L, 6L, FORGOTTEN);
    List<String> tags = ids.stream().map(id -> rows.get(id).toString()).toList();
    ids.forEach(fleet.database::update);
    node.invalidateTags(tags.subList(0, 5));
    skip(EXPIRY);

    Fleet.ids(1, 6).forEach(rows::get);
    // After its reload, which gave the row another tag.
    node.invalidateTag(tags.get(5));
    rows.get(FORGOTTEN);

    fleet.passUntil(Duration.ofSeconds(15), () -> !heard.isEmpty());
    assertThat(activity().unannouncedChanges()).isOne();
  }

  @ParameterizedTest
  @EnumSource(names = {"STANDALONE", "NO_REDIS"})
  void aPutIsNotComparedWithoutALagWindowEither(Deployment deployment) {
    start(deployment);
    GuardedCache<Long, Row> rows =
        fleet.rows(node, builder -> builder.ttl(TTL).sourceLag(Duration.ZERO));
    rows.put(1L, new Row(1, 77));
    rows.get(FORGOTTEN);
    fleet.database.update(FORGOTTEN);
    skip(EXPIRY);

    List.of(1L, FORGOTTEN).forEach(rows::get);

    fleet.passUntil(Duration.ofSeconds(15), () -> activity().unannouncedChanges() > 0);
    assertThat(activity().reloads()).isOne();
  }

  @ParameterizedTest
  @EnumSource(names = {"STANDALONE", "NO_REDIS"})
  void equalValuesWithOtherBytesAreUnchanged(Deployment deployment) {
    start(deployment);
    AtomicInteger loads = new AtomicInteger();
    CacheBuilder<Long, Map<String, int[]>> builder =
        node.cache("maps", new TypeRef<Long>() {}, new TypeRef<Map<String, int[]>>() {});
    GuardedCache<Long, Map<String, int[]>> maps =
        builder
            .ttl(TTL)
            .build(
                id -> {
                  Map<String, int[]> map = new LinkedHashMap<>();
                  (loads.incrementAndGet() == 1 ? List.of("a", "b") : List.of("b", "a"))
                      .forEach(key -> map.put(key, new int[] {key.charAt(0)}));
                  return map;
                });
    maps.get(1L);
    skip(EXPIRY);

    assertThat(maps.get(1L).keySet()).containsExactly("b", "a");

    assertThat(activity().reloads()).isOne();
    assertThat(activity().unannouncedChanges()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"0, 3", "4, 3", "5, 60"})
  void aCacheThatLivesByItsTtlIsCountedAndRaisesNoAlert(int invalidations, int changes) {
    GuardedCache<Long, Row> rows = rowsOn(Deployment.NO_REDIS);
    rows.getAll(Fleet.ids(1, changes));
    rows.invalidateAll(Fleet.ids(101, 100 + invalidations));
    Fleet.ids(1, changes).forEach(fleet.database::update);
    skip(EXPIRY);
    rows.getAll(Fleet.ids(1, changes));
    fleet.skip(Duration.ofSeconds(15));
    eventually().until(() -> activity().unannouncedChanges() == changes);

    // Alerts are heard in order, so this one shows that no other came first.
    node.cache("big", Long.class, String.class).build(id -> "x".repeat(600_000)).get(1L);
    fleet.passUntil(Duration.ofSeconds(1), () -> !heard.isEmpty());
    assertThat(heard).extracting(Alert::kind).containsExactly(AlertKind.BIG_VALUE);
  }

  private GuardedCache<Long, Row> rowsOn(Deployment deployment) {
    start(deployment);
    return fleet.rows(node, builder -> builder.ttl(TTL));
  }

  private void start(Deployment deployment) {
    node = fleet.on(deployment).node(builder -> builder.alerts(it -> it.listener(heard::add)));
  }

  private void skip(Duration time) {
    fleet.skip(time);
    fleet.awaitLog();
  }

  private CacheActivity activity() {
    return node.monitor().node().caches().get(0).activity();
  }
}
