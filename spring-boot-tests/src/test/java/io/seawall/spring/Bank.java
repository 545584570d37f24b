package io.seawall.spring;

import com.zaxxer.hikari.HikariDataSource;
import java.util.concurrent.CompletableFuture;
import javax.sql.DataSource;
import org.springframework.boot.jdbc.metadata.DataSourcePoolMetadataProvider;
import org.springframework.boot.jdbc.metadata.HikariDataSourcePoolMetadata;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;

/** An application on a pool of four connections. Its annotations are in the unlucky order. */
@Configuration(proxyBeanMethods = false)
@EnableTransactionManagement
@Import(Bank.Accounts.class)
class Bank {
  static class Accounts {
    static final Source AFTER_QUERY = new Source();

    private final JdbcTemplate jdbc;

    Accounts(JdbcTemplate jdbc) {
      this.jdbc = jdbc;
    }

    @Cacheable("balances")
    public int balance(long id) {
      int balance = jdbc.queryForObject("select balance from account where id = ?", int.class, id);
      AFTER_QUERY.read();
      return balance;
    }

    @Cacheable("balances")
    @Transactional
    public int balanceInOwnTransaction(long id) {
      return balance(id);
    }

    @Cacheable("balances")
    public CompletableFuture<Integer> balanceLater(long id) {
      return CompletableFuture.completedFuture(balance(id));
    }

    @CacheEvict(cacheNames = "balances", key = "#id")
    public void set(long id, int balance) {
      jdbc.update("update account set balance = ? where id = ?", balance, id);
    }

    @CacheEvict(cacheNames = "balances", key = "#id", beforeInvocation = true)
    public void setEvictingFirst(long id, int balance) {
      set(id, balance);
    }

    @CacheEvict(cacheNames = "balances", allEntries = true)
    public void setClearing(long id, int balance) {
      set(id, balance);
    }

    @CachePut(cacheNames = "balances", key = "#id")
    public int setPutting(long id, int balance) {
      set(id, balance);
      return balance;
    }
  }

  @Bean
  HikariDataSource pool(Environment environment) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(environment.getProperty("bank.url"));
    pool.setMaximumPoolSize(4);
    return pool;
  }

  @Bean
  DataSourcePoolMetadataProvider poolMetadata() {
    return pool -> new HikariDataSourcePoolMetadata((HikariDataSource) pool);
  }

  @Bean
  JdbcTransactionManager transactionManager(DataSource pool) {
    return new JdbcTransactionManager(pool);
  }

  @Bean
  JdbcTemplate jdbc(DataSource pool) {
    JdbcTemplate jdbc = new JdbcTemplate(pool);
    jdbc.execute("create table if not exists account (id bigint primary key, balance int)");
    return jdbc;
  }
}
