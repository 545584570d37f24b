package io.seawall.cli.drill;

import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.LongSupplier;

/** The way from a cache's loader to the table, and the faults that a storm can put on it. */
public final class Source {
  private final Table table;
  private final Map<String, Hold> holds = new ConcurrentHashMap<>();
  private volatile QueryCost cost = new QueryCost(Duration.ZERO, Database.CONNECTIONS);
  private volatile CountDownLatch answering = new CountDownLatch(0);
  private volatile boolean pooled = true;
  private volatile boolean reachable = true;

  Source(Table table) {
    this.table = table;
  }

  /**
   * While unreachable, a query takes its usual time and fails as a refused connection does. The
   * database itself is left running, as it may be the user's.
   */
  public void setReachable(boolean reachable) {
    this.reachable = reachable;
  }

  /** For this long, queries neither fail nor end. Then they all go on, and this call returns. */
  public void hangFor(Duration duration) throws InterruptedException {
    CountDownLatch end = new CountDownLatch(1);
    answering = end;
    try {
      Thread.sleep(duration.toMillis());
    } finally {
      end.countDown();
    }
  }

  /** Beyond this many queries at once, each takes so much longer that fewer end in a second. */
  public void thrashBeyond(int queries) {
    cost = new QueryCost(cost.queryTime(), queries);
  }

  /** Queries take their time without a connection, so any number of them can run at once. */
  public void removeCapacityLimit() {
    pooled = false;
  }

  /**
   * Stops the next load of a key after it has read its row, as a long pause of its thread would.
   */
  public Hold holdNextLoad(String key) {
    Hold hold = new Hold();
    holds.put(key, hold);
    return hold;
  }

  void setQueryTime(Duration queryTime) {
    cost = new QueryCost(queryTime, cost.capacity());
  }

  /** One query, however many keys it has. */
  Map<String, Row> load(Set<String> keys, QueryMeter meter) throws SQLException {
    try {
      Map<String, Row> rows = query(keys, meter);
      for (String key : keys) {
        Hold hold = holds.remove(key);
        if (hold != null) {
          hold.stay();
        }
      }
      return rows;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SQLException("interrupted", e);
    }
  }

  private Map<String, Row> query(Set<String> keys, QueryMeter meter)
      throws SQLException, InterruptedException {
    boolean succeeded = false;
    // Queries that wait for a connection put no load on the database.
    LongSupplier millis =
        () -> cost.millis(keys.size(), Math.min(meter.underWay(), Database.CONNECTIONS));
    meter.begin(keys);
    try {
      answering.await();
      if (!reachable) {
        Thread.sleep(cost.queryTime().toMillis());
        throw new SQLTransientConnectionException("the drill has cut the database off", "08001");
      }
      if (!pooled) {
        Thread.sleep(millis.getAsLong());
      }
      Map<String, Row> rows = table.select(keys, pooled ? millis : () -> 0);
      succeeded = true;
      return rows;
    } finally {
      meter.end(keys, succeeded);
    }
  }
}
