package io.seawall.benchmarks.sliced;

import io.seawall.benchmarks.client.Blobs;
import io.seawall.benchmarks.client.Catalogue;
import io.seawall.benchmarks.client.Client;
import io.seawall.benchmarks.client.Product;
import io.seawall.benchmarks.report.Validity;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;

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

  /** Puts arrays that no compression can shorten. */
  static Job putBytes(Stage stage, int length) {
    Blobs blobs = stage.client().blobs();
    List<String> keys = Catalogue.keys(stage.rows());
    List<byte[]> values =
        IntStream.range(0, stage.rows()).mapToObj(n -> randomBytes(n, length)).toList();
    blobs.put().accept(keys.get(0), values.get(0));
    Validity.verify(
        Objects.deepEquals(values.get(0), blobs.get().apply(keys.get(0))),
        "a read sees the put before it");
    return step -> {
      int at = (int) (step % keys.size());
      blobs.put().accept(keys.get(at), values.get(at));
      return 1;
    };
  }

  static byte[] randomBytes(long seed, int length) {
    byte[] bytes = new byte[length];
    new SplittableRandom(seed).nextBytes(bytes);
    return bytes;
  }

  static Job invalidate(Stage stage) {
    return dropEach(stage, stage.client()::invalidate);
  }

  static Job write(Stage stage) {
    return dropEach(stage, stage.client()::write);
  }

  /**
   * Drops each cached key once, and ends the slice when none is left. A key that is gone already
   * would cost some libraries less, since they then tell no other node.
   */
  private static Job dropEach(Stage stage, Consumer<String> drop) {
    Client client = stage.client();
    String[] keys = stage.verified();
    long queries = stage.database().queries();
    drop.accept(keys[0]);
    client.get(keys[0]);
    Validity.verify(stage.database().queries() == queries + 1, "an invalidated key loads again");
    AtomicLong next = new AtomicLong();
    return new Job() {
      /** How many of the keys have ever been dropped. */
      private int used;

      @Override
      public int perform(long step) {
        long at = next.getAndIncrement();
        if (at >= keys.length) {
          return 0;
        }
        drop.accept(keys[(int) at]);
        return 1;
      }

      @Override
      public void reset() {
        used = (int) Math.max(used, Math.min(next.getAndSet(0), keys.length));
        stage.fill(List.of(keys).subList(0, used));
      }
    };
  }
}
