package io.seawall.cli.drill;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;

/** One run's own table. It is dropped on close. */
final class Table implements AutoCloseable {
  private static final String PAYLOAD = "0123456789".repeat(10);
  private static final int BATCH = 1000;

  private final Database database;
  private final String name;
  private final String select;

  Table(Database database, String name) throws SQLException {
    this.database = database;
    this.name = name;
    this.select = database.dialect().select(name);
    execute(database.dialect().create(name));
  }

  void fill(List<String> keys) throws SQLException, InterruptedException {
    try (Connection connection = database.connection();
        PreparedStatement insert =
            connection.prepareStatement("INSERT INTO " + name + " VALUES (?, 1, ?)")) {
      for (int from = 0; from < keys.size(); from += BATCH) {
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        for (String key : keys.subList(from, Math.min(from + BATCH, keys.size()))) {
          insert.setString(1, key);
          insert.setString(2, PAYLOAD);
          insert.addBatch();
        }
        insert.executeBatch();
      }
    }
  }

  /**
   * The database itself sleeps, so the query holds its connection as a slow one does.
   *
   * @param queryMillis asked once the query has its connection
   */
  Map<String, Row> select(Set<String> keys, LongSupplier queryMillis) throws SQLException {
    String sql = keys.size() == 1 ? select : database.dialect().selectAll(name, keys.size());
    try (Connection connection = database.connection();
        PreparedStatement query = connection.prepareStatement(sql)) {
      int parameter = 1;
      query.setLong(parameter++, queryMillis.getAsLong());
      for (String key : keys) {
        query.setString(parameter++, key);
      }
      Map<String, Row> rows = new HashMap<>();
      try (ResultSet found = query.executeQuery()) {
        while (found.next()) {
          String key = found.getString(1);
          if (key != null) {
            rows.put(key, new Row(key, found.getLong(2), found.getString(3)));
          }
        }
      }
      return rows;
    }
  }

  /** Commits a change to a row and returns its new version. */
  long update(String key) throws SQLException {
    String sql = "UPDATE " + name + " SET version = version + 1 WHERE row_key = ?";
    try (Connection connection = database.connection();
        PreparedStatement update = connection.prepareStatement(sql, new String[] {"version"})) {
      update.setString(1, key);
      update.executeUpdate();
      try (ResultSet changed = update.getGeneratedKeys()) {
        changed.next();
        return changed.getLong(1);
      }
    }
  }

  @Override
  public void close() {
    CleanUp.run("drop the drill's table " + name, () -> execute(database.dialect().drop(name)));
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection = database.connection();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }
}
