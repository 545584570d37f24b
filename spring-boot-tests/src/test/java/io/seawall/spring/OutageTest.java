package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.NodeStatus;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.spring.Catalog.Item;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

class OutageTest {
  private final Source source = Catalog.SOURCE;

  @Test
  void eachBodyRunsOnceAndItsOwnOutcomeComesBack() throws IOException {
    source.reset();
    try (FaultProxy redis = FaultProxy.to(Apps.REDIS.port());
        var app =
            Apps.builder(
                    Apps.fleet(
                        "spring.data.redis.url=" + redis.uri(),
                        "seawall.redis.timeout=250ms",
                        "bank.url=" + Databases.POSTGRESQL.url()))
                .sources(Apps.Small.class, Catalog.class, Bank.class)
                .run()) {
      Catalog catalog = app.getBean(Catalog.class);
      Bank.Accounts accounts = app.getBean(Bank.Accounts.class);
      app.getBean(JdbcTemplate.class).update("insert into account values (-1, 1)");
      redis.blackHole();

      new TransactionTemplate(app.getBean(PlatformTransactionManager.class))
          .executeWithoutResult(status -> accounts.set(-1, 2));
      assertThat(accounts.balanceInOwnTransaction(-1)).isEqualTo(2);
      assertThat(catalog.item(1)).isEqualTo(new Item(1, "v1"));
      assertThat(catalog.synced(2)).isEqualTo(new Item(2, "v1"));
      assertThat(catalog.future(3).join()).isEqualTo(new Item(3, "v1"));
      assertThat(catalog.mono(4).block()).isEqualTo(new Item(4, "v1"));
      IOException failure = new IOException();
      source.failWith(failure);
      assertThatThrownBy(() -> catalog.item(5)).isSameAs(failure);

      assertThat(source.loads()).isEqualTo(5);
      assertThat(app.getBean(Seawall.class).status().redis()).isEqualTo(NodeStatus.RedisState.DOWN);
    } finally {
      source.reset();
    }
  }

  @Test
  void anApplicationStartsWithoutRedisAndConnectsLater() {
    try (RedisServer redis = RedisServer.start()) {
      redis.kill();
      try (var app =
          Apps.start(ConnectionTest.Greeter.class, "spring.data.redis.url=" + redis.uri())) {
        assertThat(app.getBean(ConnectionTest.Greeter.class).greet("a")).isEqualTo("hello a");
        redis.restart();

        Apps.until(() -> app.getBean(Seawall.class).status().redis() == NodeStatus.RedisState.UP);
      }
    }
  }
}
