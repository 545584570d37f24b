package io.seawall.benchmarks.protection;

import io.seawall.cli.drill.Contender;
import io.seawall.cli.drill.Row;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RBloomFilter;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisException;

/**
 * A cache made of Redisson's parts.
 *
 * @param filtered whether a miss first asks an {@code RBloomFilter} of the table's keys
 */
record RedissonPeer(String name, Design design, boolean filtered) implements Contender {
  /** The default of Seawall's filter. */
  private static final double FALSE_POSITIVES = 0.01;

  /** How the parts are put together. */
  interface Design {
    Rows build(RedissonClient client, Setup setup, Predicate<String> mayExist);
  }

  /** One node's way to the rows. */
  interface Rows {
    @Nullable Row get(String key) throws Exception;

    void remove(String key);
  }

  @Override
  public Node start(Setup setup) {
    RedissonClient client = Clients.redisson(setup);
    Predicate<String> mayExist = filtered ? filter(client, setup)::contains : key -> true;
    Rows cache = design.build(client, setup, mayExist);
    return new Node() {
      @Override
      public @Nullable Row get(String key) throws Exception {
        return cache.get(key);
      }

      @Override
      public void invalidate(String key) {
        try {
          cache.remove(key);
        } catch (RedisException e) {
          // The database has done its part, so the request succeeds without Redis.
        }
      }

      @Override
      public void close() {
        client.shutdown(0, 2, TimeUnit.SECONDS);
      }
    };
  }

  /** The first node fills it. No storm reads before all nodes have started. */
  private static RBloomFilter<String> filter(RedissonClient client, Setup setup) {
    RBloomFilter<String> filter = client.getBloomFilter(setup.namespace() + ":filter");
    if (filter.tryInit(setup.keys().size(), FALSE_POSITIVES)) {
      filter.add(setup.keys());
    }
    return filter;
  }
}
