package io.seawall.source;

import static io.seawall.NodeStatus.RedisState.DOWN;
import static io.seawall.NodeStatus.RedisState.UP;
import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Outages.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.SourceSettings;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FleetBudgetTest {
  @RegisterExtension final Fleet fleet = new Fleet();
  private final RedisServer server = fleet.using(RedisServer.start());
  private final String roll = fleet.namespace + ":#nodes";

  private Seawall node(String uri, Consumer<SourceSettings> budget) {
    return fleet.node(
        it -> it.redis(RedisSettings.of(uri).timeout(Fleet.PATIENT)).source("default", budget));
  }

  private Seawall node(String uri) {
    return node(uri, source -> source.fleetMaxConcurrentLoads(12));
  }

  private static int limit(Seawall node) {
    return node.status().sources().get(0).limit();
  }

  private static void awaitLimit(int share, Seawall... nodes) {
    eventually().until(() -> Stream.of(nodes).allMatch(node -> limit(node) == share));
  }

  @Test
  void nodesDivideTheBudgetAsTheyComeAndGo() {
    Seawall first = node(server.uri());
    assertThat(limit(first)).isEqualTo(12);
    Seawall second = node(server.uri());
    awaitLimit(6, first, second);
    assertThat(server.text("ZRANGE", roll, 0, -1, "WITHSCORES"))
        .matches("(\\p{XDigit}{1,16}\\+\\n\\d{13}\\n?){2}");

    fleet.close(second);

    awaitLimit(12, first);
  }

  @Test
  void theDivisionHoldsWhileRedisIsDown() throws Exception {
    Seawall[] nodes = {node(server.uri()), node(server.uri()), node(server.uri())};
    awaitLimit(4, nodes);
    server.kill();
    await(DOWN, nodes);
    fleet.skip(Duration.ofHours(1));

    Gate database = fleet.database.pauseAll();
    List<Future<Row>> callers = new ArrayList<>();
    for (Seawall node : nodes) {
      GuardedCache<Long, Row> rows = fleet.rows(node, cache -> cache);
      Fleet.ids(1, 10).forEach(id -> callers.add(fleet.start(() -> rows.get(id))));
    }
    database.awaitArrivals(12);
    fleet.awaitWaiters(30 - 12);
    database.open();

    assertThat(Fleet.results(callers)).hasSize(30).doesNotContainNull();
    assertThat(fleet.database.peak()).isEqualTo(12);
  }

  @Test
  void theFirstNodeBackAfterAnEmptyRestartDoesNotTakeTheWholeBudget() {
    FaultProxy link = fleet.using(FaultProxy.to(server.port()));
    Seawall early = node(server.uri());
    Seawall late = node(link.uri());
    awaitLimit(6, early, late);
    link.cut();
    server.restart();

    // The second answer shows that the node has counted the first, and found itself alone.
    eventually().until(() -> server.call("ZCARD", roll).equals(1L));
    String answer = server.text("ZRANGE", roll, 0, -1, "WITHSCORES");
    eventually().until(() -> !answer.equals(server.text("ZRANGE", roll, 0, -1, "WITHSCORES")));
    assertThat(limit(early)).isEqualTo(6);

    link.restore();
    await(UP, late);
    awaitLimit(6, early, late);
  }

  /** A lower bound on the time, which a slow machine can only help. */
  @Test
  void nodesDivideTheLoadsASecond() throws Exception {
    List<Seawall> nodes =
        Stream.generate(() -> node(server.uri(), source -> source.fleetMaxLoadsPerSecond(40)))
            .limit(2)
            .toList();
    eventually().until(() -> nodes.stream().allMatch(node -> node.status().nodes() == 2));
    GuardedCache<Long, Row> rows = fleet.rows(nodes.get(0), cache -> cache);

    long start = System.nanoTime();
    Fleet.ids(1, 24).forEach(rows::get);

    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(900));
  }
}
