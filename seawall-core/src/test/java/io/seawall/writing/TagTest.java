package io.seawall.writing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.LoadControl;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import java.net.ConnectException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(names = {"NO_REDIS", "STANDALONE", "CLUSTER", "PROXY", "LIKE_TAIR"})
class TagTest {
  @RegisterExtension final Fleet fleet = new Fleet();
  private final Database database = fleet.database;
  private Seawall writer;
  private GuardedCache<Long, Row> rows;

  @Parameter Deployment deployment;

  static CacheBuilder<Long, Row> tagged(CacheBuilder<Long, Row> cache) {
    return cache.tags(
        (id, row) -> List.of(id % 2 == 0 ? "even" : "odd", "version:" + row.version()));
  }

  /** With Redis, the reader is another node. */
  @BeforeEach
  void start() {
    writer = fleet.on(deployment).node();
    rows = fleet.rows(reader(), TagTest::tagged);
    fleet.skip(Duration.ofSeconds(1));
  }

  @Test
  void itDropsTheEntriesOfEveryCacheThatHaveItAndNoOthers() {
    GuardedCache<Long, Row> byLoader =
        reader()
            .cache("others", Long.class, Row.class)
            .localSize(0)
            .build(
                id -> {
                  LoadControl.current().tag("odd");
                  return database.find(id);
                });
    fleet.skip(Duration.ofSeconds(1));
    rows.getAll(Fleet.ids(-1, 4));
    byLoader.get(1L);
    Fleet.ids(1, 4).forEach(database::update);

    assertThat(writer.invalidateTag("odd")).isTrue();
    fleet.awaitLog();

    assertThat(rows.getAll(Fleet.ids(1, 4)).values())
        .extracting(Row::version)
        .containsExactly(2L, 1L, 2L, 1L);
    assertThat(byLoader.get(1L).version()).isEqualTo(2);
    int queries = database.queries();
    rows.getAll(Fleet.ids(-1, 4));
    assertThat(database.queries()).isEqualTo(queries);
  }

  @Test
  void aLoadThatIsUnderWayStoresNothingAndGivesNothingToLaterCallers() throws Exception {
    Gate gate = database.pauseNext();
    Future<Row> early = fleet.start(() -> rows.get(1L));
    gate.awaitArrival();
    Row changed = database.update(1);
    writer.invalidateTag("version:1");
    Future<Row> late = fleet.start(() -> rows.get(1L));
    fleet.awaitWaiters(1);
    gate.open();

    assertThat(early.get().version()).isOne();
    assertThat(List.of(late.get(), rows.get(1L))).containsOnly(changed);
  }

  @Test
  void aPutGetsItsTagsAndAnInvalidatedEntryIsNoStaleValue() {
    rows.put(1L, new Row(1, 7));
    assertThat(rows.get(1L).version()).isEqualTo(7);

    writer.invalidateTag("version:7");
    fleet.awaitLog();
    database.failWith(new ConnectException());

    assertThatThrownBy(() -> rows.get(1L)).hasCauseInstanceOf(ConnectException.class);
  }

  @Test
  void whatIsLoadedFromALaggingReplicaEndsWithTheLagWindow() {
    rows.get(1L);
    writer.invalidateTag("odd");
    fleet.awaitLog();
    rows.get(1L);
    Row changed = database.update(1);

    fleet.skip(Duration.ofMillis(5_100));

    assertThat(rows.get(1L)).isEqualTo(changed);
  }

  @Test
  void aPageIsDroppedWithAnyPartAtAnyDepth() {
    Seawall node = reader();
    GuardedCache<Long, Row> parts =
        node.cache("parts", Long.class, Row.class)
            .sourceLag(Duration.ZERO)
            .tags((id, row) -> List.of("part"))
            .build(database::find);
    AtomicInteger renders = new AtomicInteger();
    GuardedCache<Long, String> lists =
        node.cache("lists", Long.class, String.class)
            .dependsOnReads()
            .sourceLag(Duration.ZERO)
            .build(
                id ->
                    parts.getAll(List.of(id, -id)).values().stream()
                        .map(Row::version)
                        .toList()
                        .toString());
    GuardedCache<Long, String> pages =
        node.cache("pages", Long.class, String.class)
            .dependsOnReads()
            .localTtl(Duration.ofSeconds(deployment == Deployment.NO_REDIS ? 60 : 1))
            .sourceLag(Duration.ZERO)
            .build(id -> renders.incrementAndGet() + lists.get(id));
    fleet.skip(Duration.ofSeconds(1));
    lists.get(1L);
    assertThat(pages.get(1L)).isEqualTo("1[1]");
    parts.invalidate(2L);
    fleet.skip(Duration.ofSeconds(20));
    assertThat(pages.get(1L)).isEqualTo("1[1]");

    parts.write(-1L, () -> database.update(-1));
    assertThat(List.of(pages.get(1L), pages.get(1L))).containsOnly("2[1, 1]");
    database.update(1);
    parts.clear();
    assertThat(List.of(pages.get(1L), pages.get(1L))).containsOnly("3[2, 1]");
    database.update(1);
    node.invalidateTag("part");
    assertThat(List.of(pages.get(1L), pages.get(1L))).containsOnly("4[3, 1]");
  }

  @Test
  void aValueWithTooManyTagsIsNotStored() {
    GuardedCache<Long, Row> many =
        writer
            .cache("many", Long.class, Row.class)
            .tags((id, row) -> Fleet.ids(1, id).stream().map(String::valueOf).toList())
            .build(database::find);

    many.getAll(List.of(1_000L, 1_001L));

    assertThat(many.peek(1_000L)).isNotNull();
    assertThat(many.peek(1_001L)).isNull();
  }

  @Test
  void anyTextIsATag() {
    List<String> tags = Arrays.asList("", "x".repeat(100_000), null);
    GuardedCache<Long, Row> odd =
        writer
            .cache("odd", Long.class, Row.class)
            .tags((id, row) -> tags.subList(id.intValue() - 1, id.intValue()))
            .build(database::find);
    odd.getAll(Fleet.ids(1, 3));
    assertThat(Fleet.ids(1, 3)).allMatch(id -> odd.peek(id) != null);

    writer.invalidateTags(tags.subList(0, 2));

    assertThat(Fleet.ids(1, 3)).filteredOn(id -> odd.peek(id) != null).containsExactly(3L);
  }

  private Seawall reader() {
    return deployment == Deployment.NO_REDIS ? writer : fleet.node();
  }
}
