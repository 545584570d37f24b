package io.seawall.cli.drill;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** A pattern of reads, writes and failures, and a promise about the outcome. */
public interface Storm {
  String name();

  /** What happens, in a sentence or two. */
  String story();

  /** What a cache should achieve, in a sentence. */
  String promise();

  Plan plan();

  /** Brings the cache to its starting state. Nothing done here is counted. */
  default void prepare(Stage stage) throws InterruptedException {}

  void run(Stage stage) throws InterruptedException, SQLException;

  /** The promise as limits on counts. None may rest on how fast the machine is. */
  List<Check> checks(Counts counts);

  /** The rows of the table, the life of a cached value, and how long the database takes. */
  record Plan(List<String> keys, Duration ttl, Duration queryTime) {
    public static List<String> numberedKeys(int count) {
      return IntStream.range(0, count).mapToObj(i -> "product-" + i).toList();
    }
  }
}
