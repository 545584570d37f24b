package io.seawall.reading;

import static io.seawall.testing.Fleet.ids;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.Origin;
import io.seawall.Row;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a full local tier keeps. */
class EvictionTest {
  @RegisterExtension final Fleet fleet = new Fleet().frozen();

  @Test
  void keysThatAreHitOutlastThoseThatAreOnlyLoaded() {
    GuardedCache<Long, Row> rows =
        fleet
            .on(Deployment.NO_REDIS)
            .node()
            .cache("rows", Long.class, Row.class)
            .localSize(1_000)
            .build(id -> new Row(id, 1));
    List<Long> hot = ids(1, 200);
    long hotLoads = 0;

    // Each rival comes twice, so it would beat a hot key whose hits the policy had not heard of.
    for (int first = 1_000; first < 41_000; first += 2_000) {
      hotLoads += hot.stream().filter(id -> rows.lookup(id).origin() == Origin.SOURCE).count();
      for (int i = 0; i < 5; i++) {
        hot.forEach(rows::get);
      }
      List<Long> rivals = ids(first, first + 1_999);
      rivals.forEach(rows::get);
      rivals.forEach(rows::get);
    }

    // Caffeine admits partly by chance. That gives 400 to 550 loads, and over 2,000 without hits.
    assertThat(hotLoads).isBetween(200L, 1_000L);
  }
}
