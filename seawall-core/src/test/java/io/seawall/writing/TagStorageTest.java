package io.seawall.writing;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.LoadControl;
import io.seawall.Loader;
import io.seawall.Origin;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.Transactions.Transaction;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.spi.IntegratedCache;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.ManualTransaction;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tags and dependencies in Redis, and through its faults. */
class TagStorageTest {
  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);
  private final Database database = fleet.database;
  private final RedisServer server = Deployment.standaloneServer();
  private final AtomicReference<Transaction> current = new AtomicReference<>();

  @Test
  void aMissingStampIsAMissAndEveryStampExpires() {
    GuardedCache<Long, Row> rows = strictRows();
    rows.get(1L);
    assertThat((Long) server.call("PTTL", tag("odd"))).isBetween(1_700_000L, 1_800_000L);
    fleet.node().invalidateTag("unused");
    assertThat((Long) server.call("PTTL", tag("unused"))).isBetween(1L, 10_000L);

    server.call("DEL", tag("odd"));
    rows.get(3L);

    assertThat(rows.peek(1L)).isNull();
    assertThat(rows.peek(3L)).isNotNull();
  }

  @Test
  void aStrictCacheFollowsAtOnce() {
    GuardedCache<Long, Row> rows = strictRows();
    Seawall writer = fleet.node();
    for (int i = 0; i < 20; i++) {
      rows.getAll(List.of(1L));
      rows.get(1L);
      Row changed = writer.writeTags(List.of("odd"), () -> database.update(1));
      assertThat(rows.get(1L)).isEqualTo(changed);
    }
  }

  @Test
  void anInvalidationDuringAnOutageHoldsHereAtOnceAndEverywhereAfterwards() {
    GuardedCache<Long, Row> other = fleet.rows(TagTest::tagged);
    FaultProxy link = fleet.throughProxy();
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, TagTest::tagged);
    fleet.skip(Duration.ofSeconds(1));
    List.of(rows, other).forEach(cache -> cache.get(1L));
    link.cut();
    Row changed = database.update(1);

    assertThat(node.invalidateTag("odd")).isFalse();
    assertThat(rows.get(1L)).isEqualTo(changed);
    link.restore();

    eventually().until(() -> other.get(1L).equals(changed));
  }

  /** So many tags become a clear of them all, as they do when a journal overflows. */
  @ParameterizedTest
  @ValueSource(ints = {0, 10_000})
  void anotherNodeInvalidatesForAWriterThatDies(int otherTags) {
    GuardedCache<Long, Row> rows = fleet.rows(TagTest::tagged);
    fleet.skip(Duration.ofSeconds(1));
    rows.get(1L);
    FaultProxy link = fleet.throughProxy();

    Stream<String> others = Fleet.ids(1, otherTags).stream().map(String::valueOf);
    fleet.node().intendTags(Stream.concat(Stream.of("odd"), others).toList()).recorded().join();
    Row changed = database.update(1);
    link.cut();

    eventually().until(() -> rows.get(1L).equals(changed));
  }

  @Test
  void anEntryThatListsNoTagsIsAMissWhereThereShouldBeSome() {
    fleet.rows().get(1L);

    assertThat(strictRows().peek(1L)).isNull();
  }

  @Test
  void aPageOutlivesAReloadOfItsPartButNotAWriteByANodeWithoutPages() {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache.ttl(Duration.ofSeconds(10)));
    GuardedCache<Long, Row> pages =
        node.cache("pages", Long.class, Row.class).strict().dependsOnReads().build(rows::get);
    fleet.skip(Duration.ofSeconds(1));
    pages.get(1L);
    fleet.skip(Duration.ofSeconds(11));
    assertThat(rows.lookup(1L).origin()).isEqualTo(Origin.SOURCE);
    assertThat(pages.peek(1L)).isNotNull();

    fleet.rows().put(1L, database.update(1));

    assertThat(pages.peek(1L)).isNull();
  }

  @Test
  void aTransactionSeesItsOwnInvalidationAndOthersOnlyAfterItsCommit() {

    Seawall node = fleet.node(it -> it.transactions(current::get));
    GuardedCache<Long, Row> rows = fleet.rows(node, TagTest::tagged);
    fleet.skip(Duration.ofSeconds(1));
    rows.getAll(List.of(1L, 2L));
    var transaction = new ManualTransaction(Duration.ofMillis(100));
    current.set(transaction);

    List.of(1L, 2L).forEach(database::update);

    node.invalidateTag("odd");
    assertThat(List.of(rows.get(1L).version(), rows.get(2L).version())).containsExactly(2L, 1L);
    current.set(null);
    assertThat(rows.get(1L).version()).isOne();
    transaction.complete(true);
    assertThat(rows.get(1L).version()).isEqualTo(2);
  }

  @Test
  void aTransactionsPutEndsWithATagThatItInvalidatesNextHoweverFastItIs() {
    Seawall node = fleet.frozen().node(it -> it.transactions(current::get));
    GuardedCache<Long, Row> rows = fleet.rows(node, TagTest::tagged);
    fleet.skip(Duration.ofSeconds(1));
    var transaction = new ManualTransaction(Duration.ZERO);
    current.set(transaction);

    rows.put(1L, database.update(1));
    Row last = database.update(1);
    node.invalidateTag("odd");

    assertThat(rows.get(1L)).isEqualTo(last);
    current.set(null);
    transaction.complete(true);
    assertThat(rows.get(1L)).isEqualTo(last);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aTransactionsPutThatATagOvertookBecomesAnInvalidation(boolean afterOwnClear) {
    Seawall node = fleet.node(it -> it.transactions(current::get));
    var rows = (IntegratedCache<Long, Row>) fleet.rows(node, TagTest::tagged);
    fleet.skip(Duration.ofSeconds(1));
    var transaction = new ManualTransaction(Duration.ofMillis(100));
    current.set(transaction);
    if (afterOwnClear) {
      rows.clear();
    }
    rows.putLasting(1L, database.update(1), () -> Duration.ZERO);
    current.set(null);

    Row newer = node.writeTags(List.of("odd"), () -> database.update(1));
    transaction.complete(true);

    assertThat(rows.get(1L)).isEqualTo(newer);
  }

  @Test
  void aPutThatWaitsForItsStampsDoesNotRemoveALaterOne() {
    FaultProxy link = fleet.throughProxy();
    GuardedCache<Long, Row> rows =
        fleet.rows(
            cache -> cache.tags((id, row) -> row.version() == 7 ? List.of("first") : List.of()));

    link.holdReplies();
    var puts =
        CompletableFuture.allOf(rows.putAsync(1L, new Row(1, 7)), rows.putAsync(1L, new Row(1, 8)));
    link.release();
    puts.join();

    assertThat(rows.get(1L).version()).isEqualTo(8);
  }

  @Test
  void aPageEndsWithTheLagWindowOfItsPartsTag() {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, TagTest::tagged);
    GuardedCache<Long, Row> pages =
        node.cache("pages", Long.class, Row.class)
            .sourceLag(Duration.ZERO)
            .dependsOnReads()
            .build(rows::get);
    node.invalidateTag("odd");
    fleet.skip(Duration.ofSeconds(2));

    // The replica shows the write only after this load.
    pages.get(1L);
    Row changed = database.update(1);
    fleet.skip(Duration.ofMillis(3_100));

    assertThat(pages.get(1L)).isEqualTo(changed);
  }

  @Test
  void aLoadIsOrderedAgainstATagThatItsNodeHasNotHeardOf() throws Exception {
    GuardedCache<Long, Row> rows = strictRows();
    rows.get(3L);
    Gate gate = database.pauseNext();
    Future<Row> early = fleet.start(() -> rows.get(1L));
    gate.awaitArrival();

    Row changed = database.update(1);
    writeWithoutTheLog(tag("odd"));
    gate.open();

    assertThat(early.get().version()).isOne();
    assertThat(rows.get(1L)).isEqualTo(changed);
  }

  @Test
  void aPageIsNotStoredIfItsNodeHasYetToDropAPart() {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache);
    GuardedCache<Long, Row> pages =
        node.cache("pages", Long.class, Row.class).dependsOnReads().build(rows::get);
    fleet.skip(Duration.ofSeconds(1));
    rows.get(1L);
    pages.get(2L);

    database.update(1);
    writeWithoutTheLog(fleet.redisKey(1));
    fleet.skip(Duration.ofMillis(50));

    assertThat(pages.get(1L).version()).isOne();
    assertThat(pages.peek(1L)).isNull();
  }

  @Test
  void anInvalidationThatRedisRefusesHoldsOnItsNode() {
    RedisServer own = fleet.using(RedisServer.start());
    Seawall node = fleet.on(() -> RedisSettings.of(own.uri()).timeout(Fleet.PATIENT)).node();
    GuardedCache<Long, Row> rows = fleet.rows(node, TagTest::tagged);
    fleet.skip(Duration.ofSeconds(1));
    rows.get(1L);
    Row changed = database.update(1);

    own.call("ACL", "SETUSER", "default", "-del");
    assertThat(node.invalidateTag("odd")).isFalse();

    assertThat(rows.get(1L)).isEqualTo(changed);
    own.call("ACL", "SETUSER", "default", "+@all");
  }

  /** Gives an entry the header of a write, made now by clocks that have skipped one second. */
  private void writeWithoutTheLog(String key) {
    String script =
        """
      local time = redis.call('TIME')
      local settles = time[1] * 1000 + math.floor(time[2] / 1000) + 1000 + 5000
      redis.call('SETRANGE', KEYS[1], 10, struct.pack('>I8I8', settles, 0))
      """;
    server.call("EVAL", script, 1, key);
  }

  @Test
  void aNodeThatHasOnlyReadALoadersTagsKnowsThatAPutWouldLackThem() {
    Loader<Long, Row> tagging =
        id -> {
          LoadControl.current().tag("all");
          return database.find(id);
        };
    GuardedCache<Long, Row> first = fleet.rowsBuilder(fleet.node()).build(tagging);
    GuardedCache<Long, Row> second = fleet.rowsBuilder(fleet.node()).build(tagging);
    fleet.skip(Duration.ofSeconds(1));
    first.get(1L);
    assertThat(second.lookup(1L).origin()).isEqualTo(Origin.REDIS);

    second.put(2L, new Row(2, 7));

    assertThat(Deployment.standaloneServer().call("STRLEN", fleet.redisKey(2)))
        .as("a tombstone")
        .isEqualTo(50L);
  }

  @Test
  void aBulkLoadThatReadsTooMuchIsSplit() {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache);
    GuardedCache<Long, Row> pages =
        node.cache("pages", Long.class, Row.class)
            .dependsOnReads()
            .build(
                ids -> {
                  rows.getAll(
                      ids.stream()
                          .flatMap(id -> Fleet.ids(100 * id, 100 * id + 59).stream())
                          .toList());
                  return database.findAll(ids);
                },
                100);
    fleet.skip(Duration.ofSeconds(1));

    pages.getAll(Fleet.ids(1, 20));
    pages.getAll(Fleet.ids(1, 20));

    assertThat(Fleet.ids(1, 20)).allMatch(id -> pages.peek(id) != null);
  }

  @Test
  void aPutThatBeganWithinTheClocksErrorOfAnotherNodesInvalidationIsNotStored() {
    fleet.frozen();
    var rows = (IntegratedCache<Long, Row>) strictRows();
    fleet.node().invalidateTag("odd");
    fleet.awaitLog();

    rows.putLasting(1L, new Row(1, 7), () -> Duration.ofMillis(1));

    assertThat(rows.peek(1L)).isNull();
  }

  private GuardedCache<Long, Row> strictRows() {
    GuardedCache<Long, Row> rows = fleet.rows(cache -> TagTest.tagged(cache).strict());
    fleet.skip(Duration.ofSeconds(1));
    return rows;
  }

  private String tag(String name) {
    return fleet.namespace + ":#tag:s:/" + name;
  }
}
