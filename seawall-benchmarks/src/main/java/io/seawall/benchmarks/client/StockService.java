package io.seawall.benchmarks.client;

import com.zaxxer.hikari.HikariDataSource;
import io.seawall.benchmarks.report.Validity;
import io.seawall.lab.SqlServer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The bean that updates one row of PostgreSQL in a transaction, and evicts it. */
public class StockService {
  @EnableTransactionManagement
  static class Transactions {}

  private final JdbcTemplate jdbc;

  StockService(DataSource pool) {
    jdbc = new JdbcTemplate(pool);
  }

  @Transactional
  @CacheEvict(Catalogue.CACHE)
  public void sell(String key) {
    int rows = jdbc.update("update stock set sold = sold + 1 where id = ?", Catalogue.id(key));
    Validity.verify(
        rows == 1 && TransactionSynchronizationManager.isActualTransactionActive(),
        "a write changes one row, in a transaction");
  }

  public static Client onStarter(Needs needs) {
    return client(Application.onStarter(needs, beans(needs.site())));
  }

  public static Client onRedisManager(Needs needs) {
    return client(Application.onRedisManager(needs, beans(needs.site())));
  }

  private static ApplicationContextInitializer<GenericApplicationContext> beans(Site site) {
    SqlServer server = site.own(SqlServer.postgres(), SqlServer::close);
    HikariDataSource pool = site.own(new HikariDataSource(), HikariDataSource::close);
    pool.setJdbcUrl(server.jdbcUrl());
    JdbcTemplate jdbc = new JdbcTemplate(pool);
    jdbc.execute("create table stock (id bigint primary key, sold bigint not null)");
    jdbc.update("insert into stock select generate_series(0, ?), 0", Catalogue.LOCAL_SIZE);
    return app -> {
      app.registerBean(Transactions.class);
      app.registerBean(JdbcTransactionManager.class, () -> new JdbcTransactionManager(pool));
      app.registerBean(StockService.class, () -> new StockService(pool));
    };
  }

  private static Client client(Application application) {
    Client reads = application.client(Application.Style.PLAIN);
    StockService stock = application.bean(StockService.class);
    return new Client() {
      @Override
      public @Nullable Product get(String key) {
        return reads.get(key);
      }

      @Override
      public void write(String key) {
        stock.sell(key);
      }
    };
  }
}
