package io.seawall.writing;

import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.ids;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.CacheBuilder;
import io.seawall.GuardedCache;
import io.seawall.Lookup;
import io.seawall.Origin;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.testing.Database;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.RowCodec;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Local copies follow the change log, and stop being trusted when a node loses track of it. */
class CoherenceTest {
  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);
  private final Database database = fleet.database;
  private final RedisServer redis = Deployment.standaloneServer();
  private final String log = fleet.namespace + ":#log";

  private GuardedCache<Long, Row> a;
  private GuardedCache<Long, Row> b;
  private Seawall nodeB;
  private FaultProxy wayToB;

  /** Both nodes hold rows 1 and 2, and would go on trusting them for the whole test. */
  private void warmTwoNodes() {
    UnaryOperator<CacheBuilder<Long, Row>> settings = cache -> cache.localTtl(ofMinutes(10));
    a = fleet.rows(settings);
    wayToB = fleet.throughProxy();
    nodeB = fleet.node();
    b = fleet.rows(nodeB, settings);
    eventually().until(() -> nodeB.status().subscribed());
    a.getAll(ids(1, 2));
    b.getAll(ids(1, 2));
  }

  private Row updateOnA() {
    Row written = database.update(1);
    a.invalidate(1L);
    return written;
  }

  /** Changes row 1 while B hears nothing, and lets the log suffer before B polls again. */
  private Row updateUnheard(Runnable before, Runnable after) {
    wayToB.holdRequestsFrom(log);
    wayToB.awaitHeld();
    before.run();
    String head = redis.text("HGET", log, "head");
    Row written = updateOnA();
    eventually().until(() -> !redis.text("HGET", log, "head").equals(head));
    after.run();
    wayToB.release();
    fleet.awaitLog();
    return written;
  }

  @Test
  void aWriteDropsOnlyItsOwnKeyElsewhere() {
    warmTwoNodes();
    Row written = updateOnA();
    fleet.awaitLog();

    assertThat(b.get(1L)).isEqualTo(written);
    assertThat(b.lookup(2L).origin()).isEqualTo(Origin.LOCAL);
  }

  @Test
  void writesMadeWhileTheSubscriptionIsCutAndAfterwardsBothArrive() {
    warmTwoNodes();
    wayToB.cutSubscribers();
    Row during = updateOnA();
    eventually().until(() -> b.get(1L), during::equals);

    eventually().until(() -> nodeB.status().subscribed());
    Row after = updateOnA();
    eventually().until(() -> b.get(1L), after::equals);
  }

  @Test
  void aSubscriptionThatOnlyLooksAliveLosesNothingAndIsReplaced() {
    warmTwoNodes();
    int connections = wayToB.connectionsAccepted();
    wayToB.silenceSubscribers();

    Row written = updateOnA();

    eventually().until(() -> b.get(1L), written::equals);
    eventually().until(() -> wayToB.connectionsAccepted() > connections);
    eventually().until(() -> nodeB.status().subscribed());
  }

  @Test
  void aLogTrimmedPastANodeSendsItBackToRedis() {
    warmTwoNodes();

    Row written = updateUnheard(() -> redis.call("HSET", log, "bytes", 9 << 20), () -> {});

    assertThat(redis.text("HGET", log, "tail")).isEqualTo(redis.text("HGET", log, "head"));
    assertThat(b.get(1L)).isEqualTo(written);
    assertThat(b.lookup(2L).origin()).isEqualTo(Origin.REDIS);
  }

  @Test
  void theLogKeepsABoundedNumberOfRecords() {
    warmTwoNodes();
    redis.call("HSET", log, "tail", -20_000);

    updateOnA();
    fleet.awaitLog();

    assertThat(redis.text("HMGET", log, "tail", "head")).isEqualTo("-16382\n1");
  }

  @Test
  void afterALostLogCopiesOnlyStandIn() {
    warmTwoNodes();

    Row written = updateUnheard(() -> {}, () -> redis.call("DEL", log));

    assertThat(b.get(1L)).isEqualTo(written);
    database.failWith(new IOException());
    assertThat(b.lookup(2L)).isEqualTo(new Lookup<>(new Row(2, 1), Origin.LOCAL, true));
  }

  @Test
  void aLostLogDoesNotUndoAClear() {
    warmTwoNodes();
    Row written = database.update(1);
    a.clear();

    redis.call("SET", log, "something else");
    fleet.awaitLog();

    assertThat(List.of(a.get(1L), b.get(1L))).containsOnly(written);
  }

  @Test
  void aLogThatWasRewoundAndRewrittenToTheSameLengthIsNoticed() {
    warmTwoNodes();
    Object earlier = redis.call("DUMP", log);
    a.invalidate(9L);
    fleet.awaitLog();

    Row written = updateUnheard(() -> redis.call("RESTORE", log, 0, earlier, "REPLACE"), () -> {});

    assertThat(b.get(1L)).isEqualTo(written);
  }

  @Test
  void aRecordThatCannotBeReadMeansThatAnythingMayHaveChanged() {
    warmTwoNodes();

    Row written = updateUnheard(() -> {}, () -> redis.call("HSET", log, 1, "of a later version"));

    assertThat(b.get(1L)).isEqualTo(written);
  }

  @Test
  void aNodeCutOffServesItsCopiesForLocalTtlAndThenKeepsThemAsStandIns() {
    warmTwoNodes();
    wayToB.cut();
    Row written = updateOnA();

    fleet.skip(ofMinutes(9));
    assertThat(b.lookup(1L)).isEqualTo(new Lookup<>(new Row(1, 1), Origin.LOCAL, false));
    fleet.skip(ofMinutes(1));
    assertThat(b.lookup(1L)).isEqualTo(new Lookup<>(written, Origin.SOURCE, false));
    database.failWith(new IOException());
    assertThat(b.lookup(2L)).isEqualTo(new Lookup<>(new Row(2, 1), Origin.LOCAL, true));
  }

  @Test
  void everyWriteIsFollowedWithACustomCodecAndKeyEncoder() {
    UnaryOperator<CacheBuilder<Long, Row>> custom =
        cache -> cache.codec(new RowCodec()).keyEncoder(id -> new byte[] {id.byteValue()});
    a = fleet.rows(custom);
    b = fleet.rows(custom);
    for (WriteRaceTest.Write write : WriteRaceTest.Write.values()) {
      b.get(1L);
      Row written = database.update(1);
      write.announce(a, written);
      fleet.awaitLog();
      assertThat(b.get(1L)).as(write.name()).isEqualTo(written);
    }
  }

  @Test
  void fillsAreNotLoggedAndAClearIsOneRecordWhateverTheFleetsSize() {
    FaultProxy proxy = fleet.throughProxy();
    List<GuardedCache<Long, Row>> nodes = Stream.generate(fleet::rows).limit(5).toList();
    nodes.forEach(node -> node.getAll(ids(1, 20)));
    fleet.awaitLog();
    assertThat(redis.text("HGET", log, "head")).isEqualTo("0");
    assertThat(nodes).allMatch(node -> node.stats().localEntries() == 20);

    nodes.get(0).clear();
    fleet.awaitLog();

    assertThat(nodes).allMatch(node -> node.stats().localEntries() == 0);
    assertThat(redis.text("HGET", log, "head")).isEqualTo("1");
    assertThat(proxy.commandsSeen()).doesNotContain("SCAN", "KEYS", "DEL", "UNLINK");
  }

  @Test
  void aCopyLivesForTheLesserOfLocalTtlAndWhatIsLeftInRedis() {
    UnaryOperator<CacheBuilder<Long, Row>> settings =
        cache -> cache.ttl(ofHours(10)).localTtl(ofHours(2)).refreshAhead(0);
    fleet.rows(settings).get(1L);
    b = fleet.rows(settings);

    fleet.skip(ofHours(1));
    assertThat(b.lookup(1L).origin()).isEqualTo(Origin.REDIS);
    fleet.skip(ofMinutes(119));
    assertThat(b.lookup(1L).origin()).isEqualTo(Origin.LOCAL);
    fleet.skip(ofMinutes(2));
    assertThat(b.lookup(1L).origin()).isEqualTo(Origin.REDIS);

    fleet.skip(ofMinutes(389));
    GuardedCache<Long, Row> late = fleet.rows(settings);
    assertThat(late.lookup(1L).origin()).isEqualTo(Origin.REDIS);
    fleet.skip(ofMinutes(31));
    assertThat(late.lookup(1L).origin()).isEqualTo(Origin.SOURCE);
  }
}
