package io.seawall.benchmarks.sliced;

import com.google.common.collect.Lists;
import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.client.Client;
import io.seawall.benchmarks.client.Database;
import io.seawall.benchmarks.client.Gauges;
import io.seawall.benchmarks.client.Product;
import io.seawall.benchmarks.report.Validity;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** A contender's client in one cell, with the rows behind it. */
record Stage(Client client, Database database, int rows) {
  private static final int FILLS = 20;

  Gauges gauges() {
    return client.gauges(database);
  }

  void fill(List<String> keys) {
    Lists.partition(keys, rows / FILLS + 1).forEach(client::fill);
  }

  /** Caches every row, and returns the keys in an order that is no cache's own. */
  private String[] filled() {
    fill(Catalogue.keys(rows));
    List<String> keys = Catalogue.keys(rows);
    Collections.shuffle(keys, new Random(1));
    return keys.toArray(String[]::new);
  }

  /** Like {@link #filled}, and makes sure that a value comes back whole. */
  String[] verified() {
    long queries = gauges().queries();
    String[] keys = filled();
    Validity.verify(gauges().queries() > queries, "queries are counted");
    Validity.verify(
        database.row(keys[0]).equals(client.get(keys[0])), keys[0] + " reads as its row");
    return keys;
  }

  /** The check of each timed read, which is cheap beside it. Returns the one operation. */
  static int expect(long id, @Nullable Object answer) {
    boolean right =
        answer instanceof Product product ? product.id() == id : id >= Catalogue.FIRST_ABSENT;
    if (!right) {
      Validity.verify(false, Catalogue.key(id) + " reads as its row: " + answer);
    }
    return 1;
  }
}
