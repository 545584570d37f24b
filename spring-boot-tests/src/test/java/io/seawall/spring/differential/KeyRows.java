package io.seawall.spring.differential;

import static io.seawall.spring.differential.Key.evictedBy;
import static io.seawall.spring.differential.Key.key;
import static io.seawall.spring.differential.Key.neverEqual;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Range;
import com.google.protobuf.FieldMask;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Date;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.springframework.cache.interceptor.SimpleKey;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;
import org.springframework.security.core.userdetails.User;

/** Equal keys meet and unequal ones do not, whatever their fields say. */
final class KeyRows {
  record Filter(String text, List<Long> ids) {}

  /** Its equals uses a transient field. */
  static class Paged {
    final String text = "tea";
    final transient int page;

    Paged(int page) {
      this.page = page;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Paged paged && text.equals(paged.text) && page == paged.page;
    }

    @Override
    public int hashCode() {
      return Objects.hash(text, page);
    }
  }

  static final class PrintedPaged extends Paged {
    PrintedPaged(int page) {
      super(page);
    }

    @Override
    public String toString() {
      return text + "/" + page;
    }
  }

  /** Equal by its code alone. Subclasses add fields that are no part of it. */
  static class Code {
    final String code;

    Code(String code) {
      this.code = code;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Code that && toString().equals(that.toString());
    }

    @Override
    public int hashCode() {
      return toString().hashCode();
    }

    @Override
    public String toString() {
      return code;
    }
  }

  static final class Hashed extends Code {
    private int hash;

    Hashed(String code) {
      super(code);
    }

    @Override
    public boolean equals(Object other) {
      return super.equals(other);
    }

    @Override
    public int hashCode() {
      if (hash == 0) {
        hash = super.hashCode();
      }
      return hash;
    }
  }

  static final class Traced extends Code {
    final UUID requestId = UUID.randomUUID();

    Traced(String code) {
      super(code);
    }
  }

  static final class Caseless extends Code {
    Caseless(String code) {
      super(code);
    }

    @Override
    public String toString() {
      return code.toLowerCase(Locale.ROOT);
    }
  }

  static class Form {
    final String text;

    Form(String text) {
      this.text = text;
    }
  }

  static final class PrintedForm extends Form {
    PrintedForm(String text) {
      super(text);
    }

    @Override
    public String toString() {
      return "Form(" + text + ")";
    }
  }

  static final class Query extends LinkedHashMap<String, Object> {
    private static final long serialVersionUID = 1L;
    final int page;

    Query(int page) {
      super(Map.of("q", "tea"));
      this.page = page;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Query that && page == that.page && super.equals(other);
    }

    @Override
    public int hashCode() {
      return page + super.hashCode();
    }
  }

  static final class Ids extends ArrayList<Long> {
    private static final long serialVersionUID = 1L;
    final String tenant;

    Ids(String tenant) {
      super(List.of(1L));
      this.tenant = tenant;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Ids that && tenant.equals(that.tenant) && super.equals(other);
    }

    @Override
    public int hashCode() {
      return tenant.hashCode() + super.hashCode();
    }
  }

  /** Its text has the tenant of the thread that last made one. */
  static final class Scoped {
    private static final ThreadLocal<String> TENANT = new ThreadLocal<>();
    final long id = 1;

    Scoped(String tenant) {
      TENANT.set(tenant);
    }

    @Override
    public String toString() {
      return TENANT.get() + ":" + id;
    }
  }

  private KeyRows() {}

  static Stream<Row> all() {
    return Stream.of(own(), jdk(), libraries(), otherTypes()).flatMap(Function.identity());
  }

  private static Stream<Row> own() {
    Form constant = new Form("a");
    return Stream.of(
        key("a record", () -> new Filter("a", List.of(1L)), () -> new Filter("a", List.of(2L))),
        key("equals uses a transient field", () -> new Paged(1), () -> new Paged(2)),
        key(
            "equals and toString use a transient field",
            () -> new PrintedPaged(1),
            () -> new PrintedPaged(2)),
        key(
            "one of several arguments has a transient field",
            () -> new SimpleKey(7L, new PrintedPaged(1)),
            () -> new SimpleKey(7L, new PrintedPaged(2))),
        key(
            "a hash that is remembered in a field",
            () -> new Hashed("a"),
            () -> hashed(new Hashed("a")),
            () -> new Hashed("b")),
        key(
            "a list of keys that remember their hash",
            () -> List.of(new Hashed("a")),
            () -> List.of(hashed(new Hashed("a"))),
            () -> List.of(new Hashed("b"))),
        key("a field that equals ignores", () -> new Traced("a"), () -> new Traced("b")),
        key(
            "equals ignores case",
            () -> new Caseless("Ann"),
            () -> new Caseless("ANN"),
            () -> new Caseless("Bob")),
        key(
            "a DTO with toString and no equals",
            () -> new PrintedForm("a"),
            () -> new PrintedForm("b")),
        key("a map with a field of its own", () -> new Query(1), () -> new Query(2)),
        key("a list with a field of its own", () -> new Ids("a"), () -> new Ids("b")),
        key("toString adds a thread-local tenant", () -> new Scoped("a"), () -> new Scoped("b")),
        key("one instance of a DTO without equals", () -> constant, () -> new Form("b")),
        neverEqual("a DTO without equals or toString", () -> new Form("a"), () -> new Form("b")),
        neverEqual(
            "one of several arguments is a stream",
            () -> new SimpleKey("a", new StringReader("a")),
            () -> new SimpleKey("a", new StringReader("b"))));
  }

  private static Stream<Row> jdk() {
    return Stream.of(
        key("1L is not the string 1", () -> 1L, () -> "1"),
        key("1L is not the int 1", () -> 1L, () -> 1),
        key("no arguments", () -> SimpleKey.EMPTY, () -> ""),
        key(
            "a null argument is not the string null",
            () -> new SimpleKey("a", null),
            () -> new SimpleKey("a", "null")),
        key(
            "arguments that hold commas",
            () -> new SimpleKey("a, b", "c"),
            () -> new SimpleKey("a", "b, c")),
        key(
            "lists of different classes",
            () -> List.of(1, 2),
            () -> new LinkedList<>(List.of(1, 2)),
            () -> List.of(2, 1)),
        key(
            "sets in different orders",
            () -> new LinkedHashSet<>(List.of("a", "b")),
            () -> new LinkedHashSet<>(List.of("b", "a")),
            () -> Set.of("a")),
        key("an array of ids", () -> new long[] {1, 2}, () -> new long[] {1, 3}),
        key("a Date", () -> new Date(1000), () -> new Date(1001)),
        key("a Locale", () -> Locale.forLanguageTag("de-CH"), () -> Locale.GERMANY),
        key("a URI", () -> URI.create("/a?b=1"), () -> URI.create("/a?b=2")),
        key("a Path", () -> Path.of("a", "b"), () -> Path.of("a", "c")),
        key("a StringJoiner", () -> new StringJoiner(":").add("a"), () -> new StringJoiner(":")),
        key("a Class", () -> String.class, () -> Long.class),
        key("an Optional", () -> Optional.of("a"), Optional::empty));
  }

  private static Stream<Row> libraries() {
    return Stream.of(
        key(
            "Jackson's ObjectNode",
            () -> BootLine.jsonTree("{\"a\":1}"),
            () -> BootLine.jsonTree("{\"a\":2}")),
        key(
            "Jackson's ObjectNode with its fields in another order",
            () -> BootLine.jsonTree("{\"a\":1,\"b\":2}"),
            () -> BootLine.jsonTree("{\"b\":2,\"a\":1}"),
            () -> BootLine.jsonTree("{\"a\":2,\"b\":1}")),
        key(
            "a protobuf message that has been hashed and written",
            () -> mask("a"),
            () -> hashed(written(mask("a"))),
            () -> mask("b")),
        key("Guava's Range", () -> Range.closed(1, 2), () -> Range.open(1, 2)),
        key(
            "Guava's ImmutableSet",
            () -> ImmutableSet.of("a", "b"),
            () -> ImmutableSet.of("a", "c")),
        key(
            "Joda-Time's DateTime",
            () -> new DateTime(1000, DateTimeZone.forID("Europe/Paris")),
            () -> new DateTime(1000, DateTimeZone.UTC)),
        key(
            "Spring Security's User",
            () -> new User("ann", "pw", List.of()),
            () -> new User("ann", "", List.of()),
            () -> new User("bob", "pw", List.of())),
        key(
            "a Pageable",
            () -> PageRequest.of(0, 5, Sort.by("a")),
            () -> PageRequest.of(0, 5, Sort.by("a").descending())));
  }

  private static Stream<Row> otherTypes() {
    UUID id = UUID.randomUUID();
    return Stream.of(
        evictedBy("a Long by a String", 1L, "1"),
        evictedBy("a String by a Long", "1", 1L),
        evictedBy("a Long by an Integer", 1L, 1),
        evictedBy("an Integer by a Long", 1, 1L),
        evictedBy("a Long by a BigDecimal", 1L, BigDecimal.ONE),
        evictedBy("a BigInteger by a Long", BigInteger.TEN, 10L),
        evictedBy("a Character by a String", 'c', "c"),
        evictedBy("a list by a set", List.of(2, 1), new LinkedHashSet<>(List.of(2, 1))),
        evictedBy("a set by a list", new LinkedHashSet<>(List.of(2, 1)), List.of(2, 1)),
        evictedBy("a list by an array", List.of(2L, 1L), new long[] {2, 1}),
        evictedBy("a UUID by a String", id, id.toString()),
        evictedBy("a String by a UUID", id.toString(), id),
        evictedBy("a name by its enum", "MONDAY", DayOfWeek.MONDAY),
        evictedBy("a Boolean by a String", true, "true"),
        evictedBy(
            "several arguments, a Long by an Integer",
            new SimpleKey(1L, "a"),
            new SimpleKey(1, "a")));
  }

  private static <T> T hashed(T key) {
    return new HashSet<>(List.of(key)).iterator().next();
  }

  private static FieldMask mask(String path) {
    return FieldMask.newBuilder().addPaths(path).build();
  }

  private static FieldMask written(FieldMask mask) {
    mask.toByteArray();
    return mask;
  }
}
