package io.seawall.cli.drill;

import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The way from a cache's loader to the table, and the faults that a storm can put on it. */
public final class Source {
  private final Table table;
  private final Map<String, Hold> holds = new ConcurrentHashMap<>();
  private volatile Duration queryTime = Duration.ZERO;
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

  /**
   * Stops the next load of a key after it has read its row, as a long pause of its thread would.
   */
  public Hold holdNextLoad(String key) {
    Hold hold = new Hold();
    holds.put(key, hold);
    return hold;
  }

  void setQueryTime(Duration queryTime) {
    this.queryTime = queryTime;
  }

  @Nullable Row load(String key, QueryMeter meter) throws SQLException {
    try {
      Row row = query(key, meter);
      Hold hold = holds.remove(key);
      if (hold != null) {
        hold.stay();
      }
      return row;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SQLException("interrupted", e);
    }
  }

  private @Nullable Row query(String key, QueryMeter meter)
      throws SQLException, InterruptedException {
    boolean succeeded = false;
    meter.begin(key);
    try {
      if (!reachable) {
        Thread.sleep(queryTime.toMillis());
        throw new SQLTransientConnectionException("the drill has cut the database off", "08001");
      }
      Row row = table.select(key, queryTime);
      succeeded = true;
      return row;
    } finally {
      meter.end(key, succeeded);
    }
  }
}
