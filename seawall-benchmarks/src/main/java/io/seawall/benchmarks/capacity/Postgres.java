package io.seawall.benchmarks.capacity;

import com.zaxxer.hikari.HikariDataSource;
import io.seawall.benchmarks.report.Validity;
import io.seawall.lab.SqlServer;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A PostgreSQL whose queries use only the processor, and are cancelled if they take too long. */
final class Postgres implements AutoCloseable {
  static final int CONNECTIONS = 80;
  static final int TIMEOUT_MILLIS = 400;

  private final SqlServer server = SqlServer.postgres();
  private final HikariDataSource pool = new HikariDataSource();

  Postgres() {
    pool.setJdbcUrl(server.jdbcUrl());
    pool.setMaximumPoolSize(CONNECTIONS);
    pool.setConnectionInitSql("set statement_timeout = " + TIMEOUT_MILLIS);
  }

  /** About 30 ms of work. */
  String find(long id) throws SQLException {
    try (Connection connection = pool.getConnection();
        Statement query = connection.createStatement();
        ResultSet row =
            query.executeQuery("select max(md5(i::text)) from generate_series(1, 40000) i")) {
      row.next();
      return id + row.getString(1);
    }
  }

  /** Confines the server's processes to the first so many processors. */
  void useProcessors(int count) throws InterruptedException {
    try (Connection connection = pool.getConnection();
        Statement query = connection.createStatement();
        ResultSet backends = query.executeQuery("select pid from pg_stat_activity")) {
      while (backends.next()) {
        Process taskset =
            new ProcessBuilder("taskset", "-p", "-c", "0-" + (count - 1), backends.getString(1))
                .redirectOutput(Redirect.DISCARD)
                .start();
        Validity.verify(taskset.waitFor() == 0, "taskset can confine PostgreSQL");
      }
    } catch (SQLException | IOException e) {
      throw new IllegalStateException("Cannot change PostgreSQL's processors", e);
    }
  }

  /** The pool stays, so queries wait there for its 30 seconds. */
  void stop() {
    server.close();
  }

  @Override
  public void close() {
    pool.close();
    server.close();
  }
}
