package io.seawall.testing;

import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Fleet.ids;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.FilterStats;
import io.seawall.GuardedCache;
import io.seawall.LoadFailedException;
import io.seawall.Origin;
import io.seawall.Row;
import io.seawall.Seawall;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;

/** Takes two new nodes through everything that talks to Redis, and checks that it worked. */
public final class Tour {
  private Tour() {}

  public static void take(Fleet fleet) throws Exception {
    Database database = fleet.database;
    Seawall first = fleet.node(it -> it.callers(limits -> limits.identifyBy(() -> "visitor")));
    GuardedCache<Long, Row> a = fleet.rows(first, Outages::lasting);
    Seawall second = fleet.node(it -> it.callers(limits -> limits.identifyBy(() -> "visitor")));
    GuardedCache<Long, Row> b = fleet.rows(second, Outages::lasting);

    Gate load = database.pauseNext();
    Future<Row> leader = fleet.start(() -> a.get(1L));
    load.awaitArrival();
    Future<Row> waiter = fleet.start(() -> b.get(1L));
    fleet.awaitWaiters(1);
    fleet.skip(Duration.ofMillis(600));
    load.open();
    assertThat(Fleet.results(List.of(leader, waiter))).containsOnly(new Row(1, 1));

    a.getAll(ids(-1, 20));
    assertThat(b.lookupAll(ids(2, 20)).values()).allMatch(it -> it.origin() == Origin.REDIS);

    Row invalidated = database.update(1);
    a.invalidate(1L);
    eventually().until(() -> b.get(1L), invalidated::equals);
    Row put = database.update(2);
    a.put(2L, put);
    eventually().until(() -> b.get(2L), put::equals);
    Row cleared = database.update(3);
    a.clear();
    eventually().until(() -> b.get(3L), cleared::equals);

    database.failWith(new IOException("down"));
    assertThatThrownBy(() -> a.get(99L)).isInstanceOf(LoadFailedException.class);
    database.failWith(null);
    eventually().until(() -> first.status().nodes() >= 2);

    first.callers().ban("scraper");
    eventually().until(() -> second.callers().admit("scraper") != null);
    second.callers().unban("scraper");
    eventually().until(() -> first.callers().bans().isEmpty());

    for (Seawall node : List.of(first, second)) {
      GuardedCache<Long, Row> filtered =
          node.cache("filtered", Long.class, Row.class)
              .filter(100, () -> ids(1, 20).stream())
              .build(database::find);
      eventually().until(() -> filtered.filterStats().state(), FilterStats.State.READY::equals);
    }
  }
}
