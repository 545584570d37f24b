package io.seawall.cli.drill;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.UUID;

/** The database and the one connection pool that all contenders use. */
public final class Database implements AutoCloseable {
  /** The size of the pool. */
  public static final int CONNECTIONS = 64;

  private final HikariDataSource pool;
  private final Dialect dialect;

  private Database(HikariDataSource pool, Dialect dialect) {
    this.pool = pool;
    this.dialect = dialect;
  }

  /** An H2 database in this process's memory. */
  public static Database embedded() {
    return at("jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_ON_EXIT=FALSE");
  }

  /** The user's PostgreSQL or H2 database. */
  public static Database at(String jdbcUrl) {
    Dialect dialect = Dialect.of(jdbcUrl);
    HikariConfig config = new HikariConfig();
    config.setJdbcUrl(jdbcUrl);
    config.setMaximumPoolSize(CONNECTIONS);
    try {
      return new Database(new HikariDataSource(config), dialect);
    } catch (RuntimeException e) {
      throw new DrillException("cannot connect to the database", e);
    }
  }

  Connection connection() throws SQLException {
    return pool.getConnection();
  }

  Dialect dialect() {
    return dialect;
  }

  @Override
  public void close() {
    CleanUp.run("close the connection pool", pool::close);
  }
}
