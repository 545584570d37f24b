package io.seawall.spring.differential;

import com.zaxxer.hikari.HikariDataSource;
import io.seawall.lab.SqlServer;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.persistenceunit.PersistenceManagedTypes;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;

/** A database of one team with one member. It starts when a row first needs it. */
final class Staff {
  static final DataSource DATABASE = database();
  static final EntityManagerFactory ENTITIES = entities();

  @Entity(name = "Team")
  static class Team implements Serializable {
    @Id long id;
    String name;

    @OneToMany(mappedBy = "team")
    List<Member> members = new ArrayList<>();
  }

  @Entity(name = "Member")
  static class Member implements Serializable {
    @Id long id;
    String name;

    @ManyToOne(fetch = FetchType.LAZY)
    Team team;
  }

  private Staff() {}

  static LocalContainerEntityManagerFactoryBean factory(Map<String, ?> properties) {
    var factory = new LocalContainerEntityManagerFactoryBean();
    factory.setDataSource(DATABASE);
    factory.setManagedTypes(
        PersistenceManagedTypes.of(Team.class.getName(), Member.class.getName()));
    factory.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
    factory.setJpaPropertyMap(properties);
    return factory;
  }

  /** The result is detached, as it is once a repository's method has returned. */
  static <T> T read(EntityManagerFactory factory, Function<EntityManager, T> query) {
    try (EntityManager entities = factory.createEntityManager()) {
      return query.apply(entities);
    }
  }

  private static DataSource database() {
    var pool = new HikariDataSource();
    pool.setJdbcUrl(SqlServer.postgres().jdbcUrl());
    pool.setMinimumIdle(0);
    new JdbcTemplate(pool)
        .execute(
            """
            create table team (id bigint primary key, name text);
            create table member (id bigint primary key, name text, team_id bigint);
            insert into team values (1, 'sales');
            insert into member values (1, 'ann', 1);
            """);
    return pool;
  }

  private static EntityManagerFactory entities() {
    var factory = factory(Map.of());
    factory.afterPropertiesSet();
    return factory.getObject();
  }
}
