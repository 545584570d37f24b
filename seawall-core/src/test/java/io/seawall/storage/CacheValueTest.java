package io.seawall.storage;

import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.ids;
import static io.seawall.testing.Fleet.results;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.Loader;
import io.seawall.Lookup;
import io.seawall.NodeStatus.RedisState;
import io.seawall.Origin;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.TypeRef;
import io.seawall.ValueCodec;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.RowCodec;
import io.seawall.testing.Way;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every tier gives the same value, and nobody else's. */
class CacheValueTest {
  private static final TypeRef<List<Note>> NOTES = new TypeRef<>() {};

  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);
  private final Database database = fleet.database;
  private final RedisServer redis = Deployment.standaloneServer();

  static final class Note {
    String text = "original";
  }

  record WideRow(long id, long version, String note) {}

  private <V> CacheBuilder<Long, V> onNewNode(TypeRef<V> type) {
    return fleet.node().cache("rows", Long.class, type);
  }

  private static List<Note> notes(long id) {
    return new ArrayList<>(List.of(new Note()));
  }

  private static void checkThenSpoil(List<Note> notes) {
    assertThat(notes).extracting(note -> note.text).containsExactly("original");
    notes.get(0).text = "changed";
    notes.add(new Note());
  }

  @ParameterizedTest
  @EnumSource
  void aCallersChangesReachNobodyElse(Way way) {
    GuardedCache<Long, List<Note>> a = onNewNode(NOTES).build(CacheValueTest::notes);
    GuardedCache<Long, List<Note>> b = onNewNode(NOTES).build(CacheValueTest::notes);
    List<Note> put = notes(2);
    a.put(2L, put);
    checkThenSpoil(put);

    for (GuardedCache<Long, List<Note>> node : List.of(a, a, a, b, b, b)) {
      checkThenSpoil(way.read(node, 1L));
      checkThenSpoil(way.read(node, 2L));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 100})
  void callersWhoShareALoadGetACopyEach(int localSize) throws Exception {
    Gate load = new Gate();
    Loader<Long, List<Note>> slow =
        id -> {
          load.pass();
          return notes(id);
        };
    GuardedCache<Long, List<Note>> a = onNewNode(NOTES).localSize(localSize).build(slow);
    List<Future<List<Note>>> callers = fleet.start(3, () -> a.get(1L));
    fleet.awaitWaiters(2);
    load.open();

    results(callers).forEach(CacheValueTest::checkThenSpoil);
  }

  @Test
  void shareValuesHandsOutOneInstance() {
    GuardedCache<Long, List<Note>> a = onNewNode(NOTES).shareValues().build(CacheValueTest::notes);

    assertThat(a.get(1L)).isSameAs(a.get(1L));
  }

  @Test
  void aLoadALocalHitAndARedisHitGiveEqualValuesOfOneClass() {
    Seawall a = fleet.node();
    Seawall b = fleet.node();

    assertAlike(a, b, new TypeRef<Set<Row>>() {}, new HashSet<>(Set.of(new Row(1, 2))));
    assertAlike(a, b, new TypeRef<List<String>>() {}, List.of("a", "b"));
    assertAlike(a, b, new TypeRef<Map<Long, Long>>() {}, new HashMap<>(Map.of(1L, 2L)));
    assertAlike(a, b, TypeRef.of(Object.class), 1L);
    assertAlike(a, b, TypeRef.of(Date.class), new Date(5));
    assertAlike(a, b, TypeRef.of(LocalDate.class), LocalDate.of(2024, 2, 29));
    assertAlike(a, b, TypeRef.of(DayOfWeek.class), DayOfWeek.MONDAY);
  }

  private static <V> void assertAlike(Seawall a, Seawall b, TypeRef<V> type, V value) {
    GuardedCache<Long, V> warm = a.cache(type.toString(), Long.class, type).build(id -> value);
    GuardedCache<Long, V> cold = b.cache(type.toString(), Long.class, type).build(id -> value);

    List<Lookup<V>> reads = List.of(warm.lookup(1L), warm.lookup(1L), cold.lookup(1L));

    assertThat(reads)
        .allSatisfy(read -> assertThat(read.value()).isEqualTo(value).hasSameClassAs(value))
        .extracting(Lookup::origin)
        .containsExactly(Origin.SOURCE, Origin.LOCAL, Origin.REDIS);
  }

  @Test
  void absentAndEmptyStayDistinctAndTheCodecSeesNoMarker() {
    List<Object> empties = Arrays.asList(null, "", new byte[0], List.of());
    ValueCodec<Object> strict =
        new ValueCodec<>() {
          @Override
          public byte[] encode(Object value) {
            return new byte[empties.indexOf(value) - 1];
          }

          @Override
          public Object decode(byte[] bytes) {
            return empties.get(bytes.length + 1);
          }
        };
    for (Origin origin : List.of(Origin.SOURCE, Origin.REDIS)) {
      GuardedCache<Long, Object> node =
          onNewNode(TypeRef.of(Object.class)).codec(strict).build(id -> empties.get(id.intValue()));

      assertThat(node.lookupAll(ids(0, 3)).values())
          .allMatch(read -> read.origin() == origin)
          .extracting(Lookup::value)
          .containsExactly(empties.toArray());
    }
  }

  @Test
  void twoShapesDoNotEvictEachOtherAndOneInvalidationRemovesBoth() {
    GuardedCache<Long, Row> old = fleet.rows(CacheBuilder::strict);
    GuardedCache<Long, WideRow> next =
        onNewNode(TypeRef.of(WideRow.class))
            .strict()
            .build(id -> new WideRow(id, database.find(id).version(), "new"));
    for (int i = 0; i < 3; i++) {
      assertThat(old.get(1L)).isEqualTo(new Row(1, 1));
      assertThat(next.get(1L)).isEqualTo(new WideRow(1, 1, "new"));
    }
    assertThat(database.queries()).isEqualTo(2);
    assertThat(next.stats().unreadableEntries()).isEqualTo(1);

    database.update(1);
    old.invalidate(1L);

    assertThat(next.get(1L).version()).isEqualTo(2);
    assertThat(old.get(1L).version()).isEqualTo(2);
  }

  enum Damage {
    CUT_IN_THE_HEADER,
    CUT_IN_THE_VALUE,
    ONE_BIT_OF_THE_VALUE,
    TIME_OF_STORING,
    LATER_VERSION,
    ANOTHER_KEYS_ENTRY,
    ANOTHER_KEYS_VALUE;

    byte[] of(byte[] own, byte[] other) {
      ByteBuffer entry = ByteBuffer.wrap(own);
      int last = own.length - 1;
      return switch (this) {
        case CUT_IN_THE_HEADER -> Arrays.copyOf(own, 20);
        case CUT_IN_THE_VALUE -> Arrays.copyOf(own, last);
        case ONE_BIT_OF_THE_VALUE -> entry.put(last, (byte) (own[last] ^ 2)).array();
        case TIME_OF_STORING -> entry.put(75, (byte) 1).array();
        case LATER_VERSION -> entry.put(0, (byte) 2).array();
        case ANOTHER_KEYS_ENTRY -> other;
        case ANOTHER_KEYS_VALUE -> entry.put(50, other, 50, other.length - 50).array();
      };
    }
  }

  @ParameterizedTest
  @EnumSource
  void aDamagedOrForeignEntryIsACountedMissAndIsReplaced(Damage damage) {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> a = fleet.rows(node, CacheBuilder::strict);
    a.getAll(ids(1, 2));
    redis.call("SET", fleet.redisKey(1), damage.of(entry(1), entry(2)));

    assertThat(a.lookup(1L)).isEqualTo(new Lookup<>(new Row(1, 1), Origin.SOURCE, false));
    assertThat(a.lookup(1L)).isEqualTo(new Lookup<>(new Row(1, 1), Origin.REDIS, false));
    assertThat(a.stats().unreadableEntries()).isEqualTo(1);
    assertThat(node.status().redis()).isEqualTo(RedisState.UP);
  }

  private byte[] entry(long id) {
    return (byte[]) redis.call("GET", fleet.redisKey(id));
  }

  @Test
  void aKeyOfAnotherRedisTypeIsReplacedByALoadOrAWrite() {
    GuardedCache<Long, Row> a = fleet.rows(CacheBuilder::strict);
    redis.call("LPUSH", fleet.redisKey(1), "x");
    redis.call("HSET", fleet.redisKey(2), "x", "y");

    a.get(1L);
    a.put(2L, new Row(2, 7));

    assertThat(a.getAll(ids(1, 2)).values()).containsExactly(new Row(1, 1), new Row(2, 7));
    assertThat(database.queries()).isEqualTo(1);
  }

  @Test
  void aDroppedReplyGivesNobodyAnotherKeysValue() throws Exception {
    fleet.rows().getAll(ids(1, 20));
    FaultProxy proxy = fleet.throughProxy();
    Seawall node = fleet.node();
    GuardedCache<Long, Row> b = fleet.rows(node, cache -> cache);
    eventually().until(() -> node.status().subscribed());
    int connections = proxy.connectionsAccepted();

    proxy.dropNextReplyTo("MGET");
    List<Future<Row>> reads = ids(1, 20).stream().<Future<Row>>map(b::getAsync).toList();

    assertThat(results(reads)).extracting(Row::id).isEqualTo(ids(1, 20));
    assertThat(b.getAll(ids(1, 20)).values()).extracting(Row::id).isEqualTo(ids(1, 20));
    eventually().until(() -> proxy.connectionsAccepted() > connections);
  }

  @Test
  void bytesInRedisMakeOnlyClassesThatTheReaderAllows() {
    TypeRef<Object> open = TypeRef.of(Object.class);
    onNewNode(open).allowTypes(Row.class.getName()).build(database::find).get(1L);
    GuardedCache<Long, Object> wary = onNewNode(open).build(id -> "loaded");

    assertThat(wary.get(1L)).isEqualTo("loaded");
    assertThat(wary.stats().unreadableEntries()).isEqualTo(1);
  }

  @Test
  void aValueThatCanBeReadOnlyOnceIsLoadedForEachCaller() throws Exception {
    GuardedCache<Long, InputStream> a =
        onNewNode(TypeRef.of(InputStream.class))
            .build(id -> new ByteArrayInputStream(new byte[] {7}));

    assertThat(List.of(a.get(1L).read(), a.get(1L).read())).containsExactly(7, 7);
  }

  @Test
  void anOpenTypeCostsANodeOneLoadForEachClass() {
    TypeRef<Object> open = TypeRef.of(Object.class);
    onNewNode(open).build(database::find).getAll(ids(1, 3));
    GuardedCache<Long, Object> b = onNewNode(open).build(database::find);

    assertThat(ids(1, 3))
        .extracting(id -> b.lookup(id).origin())
        .containsExactly(Origin.SOURCE, Origin.REDIS, Origin.REDIS);
  }

  @Test
  void aValueThatIsKeptByReferenceLastsItsTtlUntilAnyNodeWrites() {
    Loader<Long, Object> unencodable = id -> new Thread();
    GuardedCache<Long, Object> a = onNewNode(TypeRef.of(Object.class)).build(unencodable);
    GuardedCache<Long, Object> b = onNewNode(TypeRef.of(Object.class)).build(unencodable);
    Object first = a.get(1L);

    fleet.skip(Duration.ofMinutes(10));
    fleet.awaitLog();
    assertThat(a.get(1L)).isSameAs(first);

    b.invalidate(1L);
    fleet.awaitLog();
    assertThat(a.get(1L)).isNotSameAs(first);
  }

  @Test
  void aSingleValueThatCannotBeEncodedIsReturnedAndCountedButNotShared() {
    Thread value = Thread.currentThread();
    GuardedCache<Long, Object> a = onNewNode(TypeRef.of(Object.class)).build(id -> value);
    GuardedCache<Long, Object> b = onNewNode(TypeRef.of(Object.class)).build(id -> "loaded");

    assertThat(a.get(1L)).isSameAs(value);
    assertThat(a.stats().unstorableValues()).isEqualTo(1);
    assertThat(b.get(1L)).isEqualTo("loaded");
  }

  @Test
  void aPutThatCannotBeStoredStillRemovesTheOlderValue() {
    GuardedCache<Long, Row> a = fleet.rows(cache -> cache.codec(new RowCodec()));
    GuardedCache<Long, Row> b = fleet.rows(cache -> cache.codec(new RowCodec()));
    b.get(1L);
    Row written = database.update(1);

    a.put(1L, new Row(1, -1));
    fleet.awaitLog();

    assertThat(b.get(1L)).isEqualTo(written);
  }

  @Test
  void aValueOverEightMebibytesIsReturnedButCachedNowhere() {
    GuardedCache<Long, byte[]> a =
        onNewNode(TypeRef.of(byte[].class)).build(id -> new byte[(8 << 20) + 1]);

    assertThat(List.of(a.lookup(1L), a.lookup(1L)))
        .allMatch(read -> read.origin() == Origin.SOURCE && read.value().length > 8 << 20);
    assertThat(a.stats().unstorableValues()).isEqualTo(2);
  }

  @Test
  void theLocalTierHoldsThirtyTwoMebibytes() {
    fleet.on(Deployment.NO_REDIS);
    GuardedCache<Long, byte[]> a =
        onNewNode(TypeRef.of(byte[].class)).build(id -> new byte[(1 << 20) - 100]);

    ids(1, 40).forEach(a::get);

    assertThat(a.stats().localEntries()).isBetween(30L, 32L);
  }
}
