package io.seawall.spring;

import io.seawall.lab.FaultProxy;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.FetchType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.security.Principal;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.cache.annotation.CachePut;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.jpa.repository.EntityGraph;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** A whole Boot application: Tomcat, Actuator, Spring Data Redis, JPA and MyBatis. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@EnableCaching
@EnableJpaRepositories(considerNestedRepositories = true)
@Import({Library.Lending.class, Library.Pages.class})
class Library {
  static final FaultProxy REDIS = FaultProxy.to(Apps.REDIS.port());
  static final Source SOURCE = new Source();

  private static final Supplier<ConfigurableApplicationContext> APP =
      SingletonSupplier.of(
          () ->
              Apps.builder(
                      Apps.fleet(
                          "spring.data.redis.url=" + REDIS.uri(),
                          "spring.datasource.url=" + Databases.POSTGRESQL.url(),
                          "spring.datasource.hikari.maximum-pool-size=3",
                          "spring.jpa.hibernate.ddl-auto=create",
                          "spring.jpa.open-in-view=false",
                          "server.address=127.0.0.1",
                          "server.port=0",
                          "server.forward-headers-strategy=framework",
                          "management.endpoint.health.show-details=always",
                          "management.health.redis.enabled=false",
                          "seawall.defaults.source-lag=0",
                          "seawall.caches.slow.max-wait=1ms",
                          "seawall.callers.by=user",
                          "seawall.callers.rate-limit.requests=20",
                          "seawall.callers.rate-limit.period=1d",
                          "seawall.callers.automatic-bans.absent-reads=5"))
                  .web(WebApplicationType.SERVLET)
                  .sources(Library.class)
                  .run());

  static ConfigurableApplicationContext app() {
    return APP.get();
  }

  @Entity(name = "Author")
  static class Author {
    @Id long id;
    String name;

    @OneToMany(mappedBy = "author")
    Set<Book> books = new HashSet<>();

    Set<Book> books() {
      return books;
    }
  }

  @Entity(name = "Book")
  static class Book {
    @Id long id;

    @ManyToOne(fetch = FetchType.LAZY)
    Author author;

    @Override
    public boolean equals(Object other) {
      return other instanceof Book book && id == book.id;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(id);
    }
  }

  interface Authors extends JpaRepository<Author, Long> {
    @Cacheable("authors")
    @EntityGraph(attributePaths = "books")
    Optional<Author> findByName(String name);

    @Override
    @Cacheable("authors")
    Optional<Author> findById(Long id);

    @Cacheable("authorPages")
    @EntityGraph(attributePaths = "books")
    Page<Author> findByNameNotNull(Pageable page);
  }

  /** A MyBatis result whose books are loaded when they are first asked for. */
  public static class Shelf {
    long id;
    List<Long> books;

    public List<Long> getBooks() {
      return books;
    }
  }

  static class Lending {
    @Autowired EntityManager entities;
    @Autowired Shelves shelves;

    @Cacheable("books")
    @Transactional(readOnly = true)
    public Book book(long id, boolean loadAuthor) {
      Book book = entities.find(Book.class, id);
      if (loadAuthor) {
        book.author.books().size();
      }
      return book;
    }

    @CachePut(cacheNames = "books", key = "#id")
    @Transactional
    public Book touch(long id) {
      return entities.find(Book.class, id);
    }

    @Cacheable("shelves")
    public Shelf shelf(long id, boolean loadBooks) {
      Shelf shelf = shelves.shelf(id);
      if (loadBooks) {
        shelf.getBooks();
      }
      return shelf;
    }
  }

  @RestController
  static class Pages {
    @GetMapping("/titles/{id}")
    @Cacheable("titles")
    public String title(@PathVariable long id) {
      return id < 0 ? null : "title";
    }

    @GetMapping("/slow")
    @Cacheable("slow")
    public String slow() {
      return SOURCE.read();
    }
  }

  /** Signs in the user that a header names, at the place of Spring Security's filter. */
  @Bean
  FilterRegistrationBean<Filter> signIn() {
    Filter filter =
        (request, response, chain) ->
            chain.doFilter(
                new HttpServletRequestWrapper((HttpServletRequest) request) {
                  @Override
                  public Principal getUserPrincipal() {
                    String user = getHeader("User");
                    return user == null ? null : () -> user;
                  }
                },
                response);
    var registration = new FilterRegistrationBean<>(filter);
    registration.setOrder(-100);
    return registration;
  }
}
