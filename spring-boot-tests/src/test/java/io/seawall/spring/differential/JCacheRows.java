package io.seawall.spring.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.spring.differential.Staff.Team;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.SharedCacheMode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.expiry.CreatedExpiryPolicy;
import javax.cache.expiry.Duration;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;

/** Applications on Ehcache, for which Boot makes a JCache manager. */
final class JCacheRows {
  private static final List<String> CACHES =
      List.of(
          "usersByLogin",
          Team.class.getName(),
          Team.class.getName() + ".members",
          Staff.Member.class.getName());

  /** As JHipster generates it: a customizer makes the caches, and Hibernate gets Boot's manager. */
  @Import(Customizer.class)
  static class SharedWithHibernate {
    @Bean
    LocalContainerEntityManagerFactoryBean entityManagerFactory(javax.cache.CacheManager manager) {
      var factory =
          Staff.factory(
              Map.of(
                  "hibernate.cache.use_second_level_cache",
                  true,
                  "hibernate.cache.region.factory_class",
                  "jcache",
                  "hibernate.javax.cache.cache_manager",
                  manager));
      factory.setSharedCacheMode(SharedCacheMode.ALL);
      return factory;
    }
  }

  /** Registers the JCacheManagerCustomizer bean, whose package depends on the line of Boot. */
  static class Customizer implements ImportBeanDefinitionRegistrar {
    @Override
    public void registerBeanDefinitions(AnnotationMetadata source, BeanDefinitionRegistry beans) {
      BootLine.addCustomizer(
          beans,
          "JCacheManagerCustomizer",
          (javax.cache.CacheManager manager) ->
              CACHES.stream()
                  .filter(name -> manager.getCache(name) == null)
                  .forEach(name -> manager.createCache(name, anHour())));
    }
  }

  private JCacheRows() {}

  static Stream<Row> all() {
    Application configured =
        Application.onOwnManager()
            .with("spring.cache.jcache.config=classpath:differential-ehcache.xml")
            .mayKeepItsManager();
    Application kept = Application.onOwnManager(SharedWithHibernate.class).mayKeepItsManager();
    Application taken =
        Application.takenOver(SharedWithHibernate.class).with("seawall.defaults.ttl=1h");
    return Stream.of(
        LifetimeRows.expires(
            "Ehcache's through spring.cache.jcache.config", withEhcache(configured), "quotes"),
        withHibernate("Hibernate uses Boot's JCache manager", kept),
        withHibernate("Actuator clears Hibernate's regions under take-over=*", taken));
  }

  private static Row withHibernate(String name, Application application) {
    Finder users = Finder.ofCache("usersByLogin");
    Row.Script script =
        trial -> {
          ApplicationContext node = trial.first();
          EntityManagerFactory entities = trial.bean(EntityManagerFactory.class);
          String key = Trial.newKey();
          users.findOr(node, key, "old");
          Staff.read(entities, manager -> manager.find(Team.class, 1L));
          trial.judge(
              Aspect.CACHED,
              () -> {
                assertThat(users.findOr(node, key, "new")).isEqualTo("old");
                assertThat(entities.getCache().contains(Team.class, 1L))
                    .as("in its region")
                    .isTrue();
              });
          BootLine.clearThroughActuator(node);
          trial.judge(
              Aspect.EVICTED,
              () -> {
                assertThat(users.findOr(node, key, "new")).isEqualTo("new");
                assertThat(entities.getCache().contains(Team.class, 1L))
                    .as("in its region")
                    .isFalse();
              });
        };
    return withEhcache(application).row(name, script, users.type());
  }

  private static MutableConfiguration<Object, Object> anHour() {
    return new MutableConfiguration<>()
        .setStoreByValue(false)
        .setExpiryPolicyFactory(CreatedExpiryPolicy.factoryOf(Duration.ONE_HOUR));
  }

  /** The build keeps Ehcache off the class path of the other applications. */
  private static Application withEhcache(Application application) {
    try {
      URL[] jar = {Path.of("target/ehcache.jar").toRealPath().toUri().toURL()};
      return application.loadedBy(new URLClassLoader(jar, application.loader()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
