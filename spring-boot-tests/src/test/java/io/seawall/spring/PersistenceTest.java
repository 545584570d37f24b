package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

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
    jdbc.execute("insert into author (id, name) values (1, 'first'), (2, null)");
    jdbc.execute("insert into book (id, author_id) values (1, 1), (2, 1), (3, 2)");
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
  void whatIsLazyAndNotLoadedIsKeptAsAnInMemoryCacheWouldKeepIt() {
    assertThat(authors.findById(1L).orElseThrow()).isSameAs(authors.findById(1L).orElseThrow());
    assertThat(lending.book(2, false)).isSameAs(lending.book(2, false));

    lending.shelf(2, false);
    assertThat(lending.shelf(2, false).getBooks()).containsExactly(3L);
  }

  @Test
  void aHalfLoadedPutReplacesTheOlderValue() {
    Apps.cache(APP, "books").put(3L, new Book());

    assertThat(lending.touch(3)).isSameAs(Apps.cache(APP, "books").get(3L, Book.class));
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

  /** Two hits after a load, of a value that could be encoded for Redis. */
  private static <T> List<T> twice(String cache, Supplier<T> call) {
    long loads = Apps.guarded(APP, cache).stats().loads();
    long unstorable = Apps.guarded(APP, cache).stats().unstorableValues();
    call.get();
    List<T> results = List.of(call.get(), call.get());
    assertThat(Apps.guarded(APP, cache).stats().loads()).isEqualTo(loads + 1);
    assertThat(Apps.guarded(APP, cache).stats().unstorableValues()).isEqualTo(unstorable);
    return results;
  }
}
