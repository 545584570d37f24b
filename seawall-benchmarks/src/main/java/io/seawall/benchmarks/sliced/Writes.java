package io.seawall.benchmarks.sliced;

import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.client.Client;
import io.seawall.benchmarks.client.Product;
import io.seawall.benchmarks.report.Validity;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;

/** Jobs that write. */
final class Writes {
  private Writes() {}

  static Job put(Stage stage) {
    Client client = stage.client();
    String[] keys = stage.verified();
    Product other = Catalogue.product(-1, "another");
    client.put(keys[0], other);
    Validity.verify(other.equals(client.get(keys[0])), "a read sees the put before it");
    Product[] rows = Arrays.stream(keys).map(stage.database()::row).toArray(Product[]::new);
    return step -> {
      int at = (int) (step % keys.length);
      client.put(keys[at], rows[at]);
      return 1;
    };
  }

  /**
   * Drops each cached key once, and ends the slice when none is left. A key that is gone already
   * would cost some libraries less, since they then tell no other node.
   */
  static Job invalidate(Stage stage) {
    Client client = stage.client();
    String[] keys = stage.verified();
    long queries = stage.database().queries();
    client.invalidate(keys[0]);
    client.get(keys[0]);
    Validity.verify(stage.database().queries() == queries + 1, "an invalidated key loads again");
    AtomicLong next = new AtomicLong();
    return new Job() {
      @Override
      public int perform(long step) {
        long at = next.getAndIncrement();
        if (at >= keys.length) {
          return 0;
        }
        client.invalidate(keys[(int) at]);
        return 1;
      }

      @Override
      public void reset() {
        stage.filled();
        next.set(0);
      }
    };
  }
}
