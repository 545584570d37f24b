package io.seawall.spring;

import io.seawall.lab.SqlServer;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/** The database servers, each started when a test first needs it. */
enum Databases {
  POSTGRESQL(SqlServer::postgres),
  MARIADB(SqlServer::mariaDb);

  private final Supplier<SqlServer> server;

  Databases(Supplier<SqlServer> start) {
    server = SingletonSupplier.of(start);
  }

  String url() {
    return server.get().jdbcUrl();
  }
}
