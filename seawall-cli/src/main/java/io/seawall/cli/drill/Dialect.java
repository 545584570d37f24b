package io.seawall.cli.drill;

import java.util.Collections;

/** How each database is made to take its time over a query. In the SQL, %1$s is the table. */
enum Dialect {
  H2(
      "jdbc:h2:",
      "%1$s_sleep(?)",
      "CREATE ALIAS %1$s_sleep FOR 'java.lang.Thread.sleep(long)'",
      "DROP ALIAS IF EXISTS %1$s_sleep"),
  POSTGRESQL("jdbc:postgresql:", "pg_sleep(? / 1000.0)", "", "");

  private final String urlPrefix;
  private final String sleepMillis;
  private final String setUp;
  private final String tearDown;

  Dialect(String urlPrefix, String sleepMillis, String setUp, String tearDown) {
    this.urlPrefix = urlPrefix;
    this.sleepMillis = sleepMillis;
    this.setUp = setUp;
    this.tearDown = tearDown;
  }

  static Dialect of(String url) {
    for (Dialect dialect : values()) {
      if (url.startsWith(dialect.urlPrefix)) {
        return dialect;
      }
    }
    throw new DrillException(
        "the JDBC URL must begin with jdbc:postgresql: or jdbc:h2:, as in"
            + " jdbc:postgresql://localhost/shop?user=NAME&password=SECRET");
  }

  String create(String table) {
    return ("CREATE TABLE %1$s (row_key VARCHAR PRIMARY KEY, version BIGINT NOT NULL,"
            + " payload VARCHAR NOT NULL);"
            + setUp)
        .formatted(table);
  }

  /**
   * Its parameters are the milliseconds to take, and the key. An absent key takes as long, and
   * gives a row of nulls.
   */
  String select(String table) {
    return ("SELECT row_key, version, payload, "
            + sleepMillis
            + " FROM (VALUES (1)) AS once (n) LEFT JOIN %1$s ON row_key = ?")
        .formatted(table);
  }

  /** The same for several keys. The sleep has a row of its own, of nulls, so that it runs once. */
  String selectAll(String table, int keys) {
    return ("SELECT NULL, NULL, NULL, CAST("
            + sleepMillis
            + " AS VARCHAR) UNION ALL SELECT row_key, version, payload, NULL FROM %1$s"
            + " WHERE row_key IN ("
            + String.join(", ", Collections.nCopies(keys, "?"))
            + ")")
        .formatted(table);
  }

  String drop(String table) {
    return ("DROP TABLE IF EXISTS %1$s;" + tearDown).formatted(table);
  }
}
