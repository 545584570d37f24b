package io.seawall.filter;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.Origin;
import io.seawall.Row;
import io.seawall.lab.FaultProxy;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StrictFilterTest {
  @RegisterExtension final Fleet fleet = new Fleet().frozen();

  @Test
  void underAFloodItHidesNoRowWhoseInvalidationHasReturned() throws Exception {
    GuardedCache<Long, Row> writer = fleet.on(Deployment.STANDALONE).rows();
    FaultProxy link = fleet.throughProxy();
    GuardedCache<Long, Row> reader =
        fleet.rows(cache -> cache.strict().filter(1_000, () -> Stream.of(1L)));
    reader.ready().join();
    // These use up the rejections that are let through.
    reader.getAll(Fleet.ids(-100, -2));
    assertThat(reader.lookup(-1L).origin()).isEqualTo(Origin.REJECTED);

    link.holdReplies();
    Row inserted = writer.write(-1L, () -> fleet.database.update(-1));
    CompletableFuture<Row> read = reader.getAsync(-1L);
    link.release();

    assertThat(read.get()).isEqualTo(inserted);
  }
}
