package io.seawall.spring.differential;

import static io.seawall.spring.differential.Value.rows;
import static io.seawall.spring.differential.Value.value;

import com.example.billing.Receipt;
import com.github.pagehelper.Page;
import com.github.pagehelper.PageInfo;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimap;
import com.google.common.collect.Range;
import com.google.protobuf.ByteString;
import com.google.protobuf.BytesValue;
import com.google.protobuf.FieldMask;
import com.google.protobuf.Struct;
import io.seawall.spring.differential.Value.Declared;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.mockito.Mockito;
import org.springframework.data.domain.PageImpl;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Sort;
import org.springframework.data.projection.SpelAwareProxyProjectionFactory;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.util.LinkedCaseInsensitiveMap;
import org.springframework.util.LinkedMultiValueMap;
import org.springframework.util.MultiValueMap;

/** Values of other libraries' classes. */
final class LibraryValueRows {
  record Menu(ImmutableList<String> items, ImmutableMap<String, Integer> prices)
      implements Serializable {}

  record Booking(DateTime at, org.joda.time.LocalDate day, org.joda.time.Period stay)
      implements Serializable {}

  /** A projection, and a type to mock. */
  public interface Named {
    String getName();
  }

  static class Tariff {
    int cents() {
      return 0;
    }
  }

  private LibraryValueRows() {}

  static Stream<Row> all() {
    return Stream.of(guava(), formats(), paging(), spring(), mocks()).flatMap(Function.identity());
  }

  private static Stream<Row> guava() {
    return rows(
        value(
            "Guava's ImmutableList",
            new Declared<ImmutableList<String>>() {},
            () -> ImmutableList.of("a", "b")),
        value(
            "Guava's ImmutableList as a List",
            new Declared<List<String>>() {},
            () -> ImmutableList.of("a", "b")),
        value(
            "fields of Guava's immutable collections",
            Menu.class,
            () -> new Menu(ImmutableList.of("tea"), ImmutableMap.of("tea", 2, "cake", 3))),
        value(
                "Guava's Multimap",
                new Declared<Multimap<String, Integer>>() {},
                () -> ArrayListMultimap.create(ImmutableListMultimap.of("a", 1, "a", 2)))
            .changedBy(Multimap::clear),
        value(
                "Guava's BiMap",
                new Declared<BiMap<String, Integer>>() {},
                () -> HashBiMap.create(Map.of("a", 1)))
            .seenAs(BiMap::inverse)
            .changedBy(BiMap::clear),
        value("Guava's Range", new Declared<Range<Integer>>() {}, () -> Range.atLeast(3)),
        value(
            "Guava's transformed list",
            new Declared<List<Integer>>() {},
            () -> Lists.transform(List.of("a", "bb"), String::length)));
  }

  @SuppressWarnings("unchecked")
  private static Stream<Row> formats() {
    Supplier<Object> json = () -> BootLine.jsonTree("{\"a\":[1,2.5],\"b\":{\"c\":null}}");
    var red = com.google.protobuf.Value.newBuilder().setStringValue("red").build();
    return rows(
        value(
            "a protobuf message with a repeated field",
            FieldMask.class,
            () -> FieldMask.newBuilder().addPaths("a").addPaths("b").build()),
        value(
            "a protobuf message with a map",
            Struct.class,
            () -> Struct.newBuilder().putFields("colour", red).build()),
        value(
            "a list of protobuf messages with bytes",
            new Declared<List<BytesValue>>() {},
            () -> List.of(BytesValue.of(ByteString.copyFromUtf8("abc")))),
        value("Jackson's ObjectNode", (Class<Object>) json.get().getClass(), json)
            .changedBy(node -> BootLine.call(node, "removeAll")),
        value("Joda-Time fields", Booking.class, LibraryValueRows::booking));
  }

  private static Stream<Row> paging() {
    return rows(
        value("PageHelper's Page as a List", new Declared<List<String>>() {}, () -> page())
            .seenAs(list -> List.of(List.copyOf(list), new PageInfo<>(list).getTotal()))
            .changedBy(List::clear),
        value(
                "PageHelper's PageInfo",
                new Declared<PageInfo<String>>() {},
                () -> new PageInfo<>(page()))
            .seenAs(PageInfo::toString)
            .changedBy(info -> info.setTotal(0)),
        value(
            "Spring Data's Page of another package's DTOs",
            new Declared<org.springframework.data.domain.Page<Receipt>>() {},
            () ->
                new PageImpl<>(
                    List.of(new Receipt("r1", 250)), PageRequest.of(1, 1, Sort.by("cents")), 9)));
  }

  private static Stream<Row> spring() {
    var projections = new SpelAwareProxyProjectionFactory();
    return rows(
        value(
                "Spring Security's User as UserDetails",
                UserDetails.class,
                () -> User.withUsername("ann").password("{noop}pw").roles("A", "B").build())
            .seenAs(user -> Arrays.asList(user, user.getPassword(), user.getAuthorities()))
            .changedBy(user -> ((User) user).eraseCredentials()),
        value(
            "Spring Security's authorities",
            new Declared<Collection<? extends GrantedAuthority>>() {},
            () -> AuthorityUtils.createAuthorityList("read", "write")),
        value(
            "a ResponseEntity",
            new Declared<ResponseEntity<String>>() {},
            () -> ResponseEntity.status(201).header("X-Id", "7").body("made")),
        value(
                "Spring's MultiValueMap",
                new Declared<MultiValueMap<String, String>>() {},
                () -> new LinkedMultiValueMap<>(Map.of("a", List.of("1", "2"))))
            .changedBy(Map::clear),
        value(
                "an unmodifiable map that ignores case",
                new Declared<Map<String, Integer>>() {},
                () -> Collections.unmodifiableMap(caseless()))
            .seenAs(map -> map.get("aB")),
        value(
                "a synchronized map that ignores case",
                new Declared<Map<String, Integer>>() {},
                () -> Collections.synchronizedMap(caseless()))
            .seenAs(map -> map.get("aB"))
            .changedBy(Map::clear),
        value(
                "the unmodifiable keys of a map that ignores case",
                new Declared<Collection<String>>() {},
                () -> Collections.unmodifiableSet(caseless().keySet()))
            .seenAs(keys -> keys.contains("aB")),
        value(
                "an interface projection",
                Named.class,
                () -> projections.createProjection(Named.class, Map.of("name", "ann")))
            .seenAs(Named::getName),
        value(
                "a list of interface projections",
                new Declared<List<Named>>() {},
                () -> List.of(projections.createProjection(Named.class, Map.of("name", "ann"))))
            .seenAs(list -> list.get(0).getName()));
  }

  private static Stream<Row> mocks() {
    return rows(
        value("a mock of an interface", Named.class, () -> Mockito.mock(Named.class, call -> "ann"))
            .seenAs(Named::getName),
        value("a mock of a class", Tariff.class, LibraryValueRows::tariff).seenAs(Tariff::cents));
  }

  private static Map<String, Integer> caseless() {
    Map<String, Integer> map = new LinkedCaseInsensitiveMap<>();
    map.put("Ab", 1);
    return map;
  }

  private static Booking booking() {
    DateTime at = new DateTime(2020, 5, 2, 10, 0, DateTimeZone.forID("Europe/Paris"));
    return new Booking(at, at.toLocalDate(), org.joda.time.Period.days(3));
  }

  private static Page<String> page() {
    Page<String> page = new Page<>(2, 2);
    page.addAll(List.of("c", "d"));
    page.setTotal(41);
    return page;
  }

  private static Tariff tariff() {
    Tariff tariff = Mockito.mock(Tariff.class);
    Mockito.when(tariff.cents()).thenReturn(7);
    return tariff;
  }
}
