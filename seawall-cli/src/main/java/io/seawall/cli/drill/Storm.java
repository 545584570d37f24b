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

  /** Whether the storm calls {@link Stage#startNodes} itself, so that their start is counted. */
  default boolean startsNodes() {
    return false;
  }

  /** Brings the cache to its starting state. Nothing done here is counted. */
  default void prepare(Stage stage) throws InterruptedException {}

  void run(Stage stage) throws InterruptedException, SQLException;

  /** The promise as limits on counts, each with room for a slow machine. */
  List<Check> checks(Counts counts);

  /**
   * The rows of the table, the life of a cached value, and how the database and Redis behave.
   *
   * @param arrivalsPerSecond the mean rate of {@link Arrivals#INDEPENDENT} reads
   */
  record Plan(
      List<String> keys,
      Duration ttl,
      Duration queryTime,
      Duration redisTimeout,
      RedisFault redisFault,
      int arrivalsPerSecond) {
    /** Long, because callers, nodes and servers share one machine, whose stalls are no outage. */
    private static final Duration REDIS_TIMEOUT = Duration.ofSeconds(5);

    public Plan(List<String> keys, Duration ttl, Duration queryTime) {
      this(keys, ttl, queryTime, REDIS_TIMEOUT, RedisFault.NONE, Callers.FULL_PACE);
    }

    public Plan withRedisTimeout(Duration timeout) {
      return new Plan(keys, ttl, queryTime, timeout, redisFault, arrivalsPerSecond);
    }

    public Plan withRedisFault(RedisFault fault) {
      return new Plan(keys, ttl, queryTime, redisTimeout, fault, arrivalsPerSecond);
    }

    public Plan withArrivalsPerSecond(int rate) {
      return new Plan(keys, ttl, queryTime, redisTimeout, redisFault, rate);
    }

    public static List<String> numberedKeys(int count) {
      return IntStream.range(0, count).mapToObj(i -> "product-" + i).toList();
    }
  }
}
