package io.seawall.internal.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.entry.CacheKey;
import java.io.File;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** Keys of the application's classes share a name exactly when they are equal. */
class ObjectKeysTest {
  private static final KeyCodec<Object> KEYS = new KeyCodec<>(new byte[0], Object.class, null);

  /** Has every kind of field that its text or its serialized form would get wrong. */
  static class Query {
    String text;
    String language;
    BigDecimal price;
    Object part;
    transient int page;
    String traceId;
    int hash;

    @Override
    public boolean equals(Object other) {
      return other instanceof Query that
          && Objects.equals(text, that.text)
          && language.strip().equalsIgnoreCase(that.language.strip())
          && price.compareTo(that.price) == 0
          && Objects.equals(part, that.part)
          && page == that.page;
    }

    @Override
    public int hashCode() {
      hash = hash != 0 ? hash : Objects.hash(text, page, part);
      return hash;
    }
  }

  static final class TracedQuery extends Query {
    long startedAt = System.nanoTime();
  }

  /** Goes by its id once it has one. */
  record Entity(Long id, String name) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Entity that
          && Objects.equals(id, that.id)
          && (id != null || Objects.equals(name, that.name));
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(id);
    }
  }

  static final class WithoutEquals {
    int page;
  }

  @Property(tries = 60, seed = "20270104")
  void keysShareANameExactlyWhenTheyAreEqual(@ForAll("manyKeys") List<Object> keys) {
    List<CacheKey> names = keys.stream().map(KEYS::encode).toList();

    for (int i = 0; i < keys.size(); i++) {
      assertThat(names.get(i).isCanonical()).isTrue();
      for (int j = 0; j < i; j++) {
        if (names.get(i).equals(names.get(j)) != keys.get(i).equals(keys.get(j))) {
          throw new AssertionError(text(keys.get(i)) + " and " + text(keys.get(j)));
        }
      }
    }
  }

  @Provide
  Arbitrary<List<Object>> manyKeys() {
    Arbitrary<Object> leaves =
        Arbitraries.oneOf(
            Arbitraries.of(
                1, 1L, "1", Locale.CHINA, Optional.of(1), new WithoutEquals(), new WithoutEquals()),
            Combinators.combine(Arbitraries.of(1L, 2L).injectNull(0.4), Arbitraries.of("a", "b"))
                .as(Entity::new));
    return Arbitraries.recursive(() -> leaves, ObjectKeysTest::holders, 0, 2).list().ofSize(150);
  }

  private static Arbitrary<Object> holders(Arbitrary<Object> parts) {
    Arbitrary<Object> queries =
        Combinators.combine(
                Arbitraries.of("a", "A"),
                Arbitraries.of("en", "EN", " En"),
                Arbitraries.of("1", "1.0").map(BigDecimal::new),
                parts.injectNull(0.7),
                Arbitraries.of(0, 1),
                Arbitraries.of("x", "y").injectNull(0.3),
                Arbitraries.of(true, false),
                Arbitraries.of(true, false))
            .as(
                (text, language, price, part, page, traceId, hashed, traced) -> {
                  Query query = traced ? new TracedQuery() : new Query();
                  query.text = text;
                  query.language = language;
                  query.price = price;
                  query.part = part;
                  query.page = page;
                  query.traceId = traceId;
                  query.hash = hashed ? query.hashCode() : 0;
                  return query;
                });
    return Arbitraries.oneOf(
        queries, queries, parts.map(it -> Map.of("k", it)), parts.map(List::of));
  }

  @Test
  void theFormatIsPinned() {
    Query query = new TracedQuery();
    query.text = "Red";
    query.language = "EN";
    query.price = new BigDecimal("1.50");
    query.page = 2;
    query.traceId = "t";

    assertThat(text(query))
        .isEqualTo(
            "object:io.seawall.internal.key.ObjectKeysTest$Query"
                + "(i:0,s:en,null,decimal:1.5,s:Red,null,list(s:page,i:2))");
    assertThat(text(List.of(Map.of(1L, 2L), new int[] {1}, new File("a"))))
        .isEqualTo(
            "list(object:map(set(object:entry(1,2))),object:array(i:1),object:java.io.File(s:a))");
  }

  @Test
  void anObjectWithoutEqualsIsLocalAndChangesItsNameWithItsContent() {
    WithoutEquals key = new WithoutEquals();
    CacheKey first = KEYS.encode(key);
    assertThat(first.isLocal()).isTrue();
    assertThat(KEYS.encode(key)).isEqualTo(first);

    key.page++;

    assertThat(KEYS.encode(key)).isNotEqualTo(first);
  }

  record Route(String from, String to) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Route that && Set.of(from, to).equals(Set.of(that.from, that.to));
    }

    @Override
    public int hashCode() {
      return from.hashCode() + to.hashCode();
    }
  }

  @Test
  void equalKeysWithDifferentNamesAreNoticed() {
    assertThat(KEYS.encode(new Route("a", "b")).isCanonical()).isTrue();
    assertThat(KEYS.encode(new Route("a", "c")).isCanonical()).isTrue();

    assertThat(KEYS.encode(new Route("b", "a")).isCanonical()).isFalse();
  }

  static class Paging {
    int page;
  }

  /** As Lombok writes it with callSuper for the text alone. */
  static final class Search extends Paging {
    String text = "a";

    @Override
    public boolean equals(Object other) {
      return other instanceof Search that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
      return text.hashCode();
    }

    @Override
    public String toString() {
      return text + page;
    }
  }

  @Test
  void anInheritedFieldThatOnlyTheTextShowsKeepsKeysApart() {
    Search second = new Search();
    second.page = 2;

    assertThat(KEYS.encode(second)).isNotEqualTo(KEYS.encode(new Search()));
  }

  private static String text(Object key) {
    return new String(KEYS.encode(key).bytes(), UTF_8);
  }
}
