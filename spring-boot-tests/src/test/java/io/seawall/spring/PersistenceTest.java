package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.seawall.Seawall;
import io.seawall.spring.Library.Author;
import io.seawall.spring.Library.Book;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.context.ApplicationContext;
import org.springframework.data.domain.PageRequest;
import org.springframework.jdbc.core.JdbcTemplate;

class PersistenceTest {
  private static final ApplicationContext APP = Library.app();

  private final Library.Authors authors = APP.getBean(Library.Authors.class);
  private final Library.Lending lending = APP.getBean(Library.Lending.class);

  @BeforeAll
  static void insertRows() {
    JdbcTemplate jdbc = APP.getBean(JdbcTemplate.class);
    jdbc.execute("insert into author (id, name) values (1, 'first')");
    jdbc.execute("insert into book (id, author_id) values (1, 1), (2, 1)");
  }

  @Test
  void theSourceLimitIsThePoolsSize() {
    assertThat(APP.getBean(Seawall.class).status().sources().get(0).limit()).isEqualTo(3);
  }

  @Test
  void aRepositorysEntityIsStoredWithItsFetchedCollection() {
    for (Author author : twice("authors", () -> authors.findByName("first").orElseThrow())) {
      assertThat(author.books).isInstanceOf(HashSet.class).hasSize(2);
      assertThat(author.books)
          .allMatch(book -> book.author == author)
          .allMatch(author.books::contains);
    }
  }

  @Test
  void aPageOfEntitiesIsStored() {
    assertThat(twice("authorPages", () -> authors.findByNameNotNull(PageRequest.of(0, 5))))
        .allMatch(page -> page.getContent().get(0).books.size() == 2);
  }

  @Test
  void aLoadedProxyIsStoredAsItsEntity() {
    for (Book book : twice("books", () -> lending.book(1, true))) {
      assertThat(book.author).isExactlyInstanceOf(Author.class);
      assertThat(book.author.name).isEqualTo("first");
      assertThat(book.author.books).contains(book);
    }
  }

  @Test
  void whatIsLazyAndNotLoadedIsRefusedByName() {
    assertThatThrownBy(() -> authors.findById(1L))
        .hasMessageContainingAll("Authors.findById", "Author.books", "return a DTO");
    assertThatThrownBy(() -> lending.book(1, false))
        .hasMessageContainingAll("Lending.book", "Book.author");
    assertThatThrownBy(() -> lending.shelf(1, false)).hasMessageContaining("Lending.shelf");
    assertThat(Apps.cache(APP, "authors").get(1L)).isNull();
  }

  @Test
  void aHalfLoadedPutBecomesAnEviction() {
    Apps.cache(APP, "books").put(2L, new Book());

    assertThat(lending.touch(2).id).isEqualTo(2);
    assertThat(Apps.cache(APP, "books").get(2L)).isNull();
  }

  @Test
  void myBatisResultsAreStored() {
    assertThat(twice("rows", () -> APP.getBean(Shelves.class).rows(1)))
        .containsOnly(List.of(Map.of("id", 1L, "name", "first")));
    for (Library.Shelf shelf : twice("shelves", () -> lending.shelf(1, true))) {
      assertThat(shelf).isExactlyInstanceOf(Library.Shelf.class);
      assertThat(shelf.books).containsExactly(1L, 2L);
    }
  }

  /** A load and a hit, of a value that could be encoded for Redis. */
  private static <T> List<T> twice(String cache, Supplier<T> call) {
    long loads = Apps.guarded(APP, cache).stats().loads();
    List<T> results = List.of(call.get(), call.get());
    assertThat(Apps.guarded(APP, cache).stats().loads()).isEqualTo(loads + 1);
    assertThat(Apps.guarded(APP, cache).stats().unstorableValues()).isZero();
    return results;
  }
}
