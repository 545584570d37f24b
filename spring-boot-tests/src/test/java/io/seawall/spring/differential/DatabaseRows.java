package io.seawall.spring.differential;

import static io.seawall.spring.differential.Value.rows;
import static io.seawall.spring.differential.Value.value;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.spring.differential.Staff.Member;
import io.seawall.spring.differential.Staff.Team;
import io.seawall.spring.differential.Value.Declared;
import jakarta.persistence.EntityManager;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.hibernate.Hibernate;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.orm.jpa.JpaTransactionManager;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;

/** What JdbcTemplate and JPA return from PostgreSQL. */
final class DatabaseRows {
  private static final String QUERY =
      """
      select id, name, 1.50 as rate, date '2020-05-02' as joined, null as note,
        timestamp '2020-05-02 10:00:00.123456' as seen
      from member
      """;

  @Configuration(proxyBeanMethods = false)
  @EnableTransactionManagement
  static class Transactions {
    @Bean
    JpaTransactionManager transactionManager() {
      return new JpaTransactionManager(Staff.ENTITIES);
    }
  }

  static class Members {
    private final EntityManager entities =
        SharedEntityManagerCreator.createSharedEntityManager(Staff.ENTITIES);

    @Cacheable("members")
    @Transactional(readOnly = true)
    public Optional<Member> find(long id) {
      return Optional.ofNullable(entities.find(Member.class, id));
    }

    @CachePut(cacheNames = "teams", key = "#id")
    @Transactional
    public Team save(long id) {
      return entities.find(Team.class, id);
    }

    @Cacheable("teams")
    public Team savedTeam(long id) {
      throw new IllegalStateException("The method ran.");
    }
  }

  private DatabaseRows() {}

  static Stream<Row> all() {
    return Stream.of(jdbc(), entities(), transactions()).flatMap(Function.identity());
  }

  private static Stream<Row> jdbc() {
    return rows(
        value(
                "JdbcTemplate's queryForList",
                new Declared<List<Map<String, Object>>>() {},
                () -> new JdbcTemplate(Staff.DATABASE).queryForList(QUERY))
            .seenAs(list -> Arrays.asList(list, list.get(0).get("NAME")))
            .changedBy(list -> list.get(0).put("name", "other")),
        value(
                "JdbcTemplate's queryForMap",
                new Declared<Map<String, Object>>() {},
                () -> new JdbcTemplate(Staff.DATABASE).queryForMap(QUERY))
            .seenAs(map -> Arrays.asList(map, List.copyOf(map.keySet()), map.get("NAME")))
            .changedBy(Map::clear),
        value(
                "JdbcTemplate's queryForMap with jsonb and interval columns",
                new Declared<Map<String, Object>>() {},
                () ->
                    new JdbcTemplate(Staff.DATABASE)
                        .queryForMap("select '{\"a\": 1}'::jsonb as body, interval '1 day' as age"))
            .changedBy(Map::clear));
  }

  private static Stream<Row> entities() {
    return rows(
        value("an entity with an unread lazy collection", Team.class, () -> find(Team.class))
            .seenAs(team -> team.name)
            .changedBy(team -> team.name = "other"),
        value("an entity with an unread lazy reference", Member.class, () -> find(Member.class))
            .seenAs(member -> List.of(member.name, idOf(member.team)))
            .changedBy(member -> member.name = "other"),
        value(
                "an entity whose unread lazy collection does not pass for empty",
                Team.class,
                () -> find(Team.class))
            .seenAs(team -> Hibernate.isInitialized(team.members)),
        value("an entity with a fetched collection", Team.class, DatabaseRows::fetched)
            .seenAs(team -> List.of(team.members.size(), team.members.get(0).team == team))
            .changedBy(team -> team.members.add(new Member())));
  }

  private static Stream<Row> transactions() {
    Application application = Application.onBootsManager(Transactions.class, Members.class);
    return Stream.of(
        application.row(
            "a transactional method returns an entity with an unread lazy reference",
            trial -> {
              Members members = trial.bean(Members.class);
              Trial.Check read = () -> assertThat(members.find(1).get().name).isEqualTo("ann");
              trial.judge(Aspect.MISS, read);
              trial.judge(Aspect.HIT, read);
              trial.judge(
                  Aspect.CACHED, () -> assertThat(trial.cache("members").get(1L)).isNotNull());
            }),
        application.row(
            "a transactional method puts an entity with an unread lazy collection",
            trial -> {
              Members members = trial.bean(Members.class);
              trial.judge(Aspect.MISS, () -> assertThat(members.save(1).name).isEqualTo("sales"));
              trial.judge(
                  Aspect.CACHED, () -> assertThat(members.savedTeam(1).name).isEqualTo("sales"));
            }));
  }

  private static <T> T find(Class<T> type) {
    return Staff.read(Staff.ENTITIES, entities -> entities.find(type, 1L));
  }

  private static Object idOf(Team team) {
    return Staff.ENTITIES.getPersistenceUnitUtil().getIdentifier(team);
  }

  private static Team fetched() {
    return Staff.read(
        Staff.ENTITIES,
        entities ->
            entities
                .createQuery("select t from Team t join fetch t.members", Team.class)
                .getSingleResult());
  }
}
