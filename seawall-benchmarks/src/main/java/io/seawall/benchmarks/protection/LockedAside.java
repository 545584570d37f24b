package io.seawall.benchmarks.protection;

import io.seawall.cli.drill.Contender.Setup;
import io.seawall.cli.drill.Row;
import java.sql.SQLException;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.redisson.api.RBucket;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.redisson.client.RedisException;

/**
 * Cache-aside as it is written by hand: a miss takes the key's lock, looks again, and only then
 * loads. Absent rows are cached, and when Redis fails the database answers.
 */
record LockedAside(RedissonClient client, Setup setup, Predicate<String> mayExist)
    implements RedissonPeer.Rows {
  private static final Row ABSENT = new Row("", 0, "");

  /** The default of Seawall's {@code maxWait}. */
  private static final int WAIT_SECONDS = 5;

  @Override
  public @Nullable Row get(String key) throws SQLException, InterruptedException, TimeoutException {
    Row row;
    try {
      row = entry(key).get();
      if (row == null) {
        row = mayExist.test(key) ? loadUnderLock(key) : ABSENT;
      }
    } catch (RedisException e) {
      return setup.loader().load(key);
    }
    return row.equals(ABSENT) ? null : row;
  }

  @Override
  public void remove(String key) {
    entry(key).delete();
  }

  private Row loadUnderLock(String key)
      throws SQLException, InterruptedException, TimeoutException {
    RLock lock = client.getLock(setup.namespace() + ":lock:" + key);
    if (!lock.tryLock(WAIT_SECONDS, TimeUnit.SECONDS)) {
      throw new TimeoutException("no lock in " + WAIT_SECONDS + " s");
    }
    try {
      Row row = entry(key).get();
      if (row == null) {
        row = Objects.requireNonNullElse(setup.loader().load(key), ABSENT);
        entry(key).set(row, setup.ttl());
      }
      return row;
    } finally {
      lock.unlock();
    }
  }

  private RBucket<Row> entry(String key) {
    return client.getBucket(setup.namespace() + ":" + key);
  }
}
