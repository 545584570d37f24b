package io.seawall.internal.value;

import static io.seawall.internal.value.Samples.both;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.Vector;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ValueRoundTripTest {
  private final ValueSerializer<Object> values = Samples.anything();

  static Stream<Object> scalars() {
    ZonedDateTime repeatedHour = ZonedDateTime.parse("2024-10-27T02:30+01:00[Europe/Paris]");
    return Stream.of(
        "",
        "a",
        "ascii",
        "红\ud800",
        1L,
        1,
        (short) 1,
        (byte) 1,
        'c',
        true,
        -0.0,
        Float.NaN,
        new BigDecimal("1.500"),
        new BigDecimal("0.00"),
        new BigDecimal("1E+400"),
        BigInteger.TEN.pow(40).negate(),
        new UUID(1, -2),
        URI.create("a:b"),
        Currency.getInstance("EUR"),
        Locale.forLanguageTag("zh-Hant-TW-u-nu-hanidec"),
        Locale.ROOT,
        Instant.MIN,
        Instant.MAX,
        Duration.ofNanos(-1),
        LocalDate.MIN,
        LocalTime.MAX,
        LocalDateTime.MAX,
        Period.of(1, -2, 3),
        OffsetTime.MIN,
        OffsetDateTime.MAX,
        Year.of(-5),
        YearMonth.of(2024, 2),
        MonthDay.of(2, 29),
        ZoneOffset.ofHours(-3),
        ZoneId.of("Asia/Tokyo"),
        repeatedHour,
        repeatedHour.withEarlierOffsetAtOverlap(),
        OptionalInt.of(1),
        OptionalLong.empty(),
        OptionalDouble.of(1),
        Samples.Size.SMALL,
        Samples.Size.LARGE,
        DayOfWeek.MONDAY);
  }

  static Stream<Object> immutable() {
    return Stream.of(
        List.of(),
        List.of(1),
        List.of(1, 2, 3),
        Stream.of(1, null).toList(),
        Stream.of(1).toList(),
        Set.of(),
        Set.of(new Samples.Sku(1, "red")),
        Set.of(1, 2, 3),
        Map.of(),
        Map.of(1L, "a"),
        Map.of(1L, "a", 2L, "b"),
        Collections.emptyList(),
        Collections.emptySet(),
        Collections.emptyMap(),
        Collections.singletonList(null),
        Collections.singleton(1),
        Collections.singletonMap(1, null),
        Optional.empty(),
        Optional.of("a"),
        Map.entry(1, 2),
        new Samples.Box<>(List.of(new Samples.Sku(1, null))));
  }

  static Stream<Object> mutable() {
    List<Integer> list = List.of(3, 1, 2);
    Map<Long, String> map = Map.of(2L, "b", 1L, "a");
    return Stream.of(
        new ArrayList<>(),
        new ArrayList<>(list),
        new LinkedList<>(list),
        new Vector<>(list),
        new HashSet<>(list),
        new LinkedHashSet<>(list),
        new TreeSet<>(list),
        new CopyOnWriteArrayList<>(list),
        new ConcurrentSkipListSet<>(list),
        new HashMap<>(map),
        new LinkedHashMap<>(map),
        new TreeMap<>(map),
        new ConcurrentHashMap<>(map),
        Arrays.asList("a", null),
        EnumSet.noneOf(Samples.Size.class),
        EnumSet.of(Samples.Size.LARGE),
        EnumSet.of(Character.UnicodeScript.HAN),
        new EnumMap<>(Samples.Size.class),
        new EnumMap<>(Map.of(Samples.Size.LARGE, 1)),
        Collections.unmodifiableList(new ArrayList<>(list)),
        Collections.unmodifiableList(new LinkedList<>(list)),
        Collections.unmodifiableSet(new HashSet<>(list)),
        Collections.unmodifiableMap(new HashMap<>(map)),
        Collections.unmodifiableSortedMap(new TreeMap<>(map)),
        Collections.unmodifiableNavigableSet(new TreeSet<>(list)),
        Collections.synchronizedList(new ArrayList<>(list)),
        new Date(5),
        new java.sql.Date(5),
        new Time(5),
        GregorianCalendar.from(Instant.EPOCH.atZone(ZoneId.of("Asia/Tokyo"))),
        Timestamp.from(Instant.ofEpochSecond(-5, 123_456_789)),
        BitSet.valueOf(new long[] {5}),
        new byte[0],
        new int[] {-1},
        new long[][] {{1}, null},
        new Samples.Box<>(new ArrayList<>(list)),
        Optional.of(new Date(5)),
        List.of(new Date(5)));
  }

  @ParameterizedTest
  @MethodSource({"scalars", "immutable"})
  void immutableValuesKeepTheirClassAndAreShared(Object value) {
    Object decoded = Samples.roundTrip(values, value);

    assertThat(decoded).isEqualTo(value).hasSameClassAs(value);
    assertThat(values.isImmutable(decoded)).isTrue();
    assertThat(values.copy(decoded)).isSameAs(decoded);
  }

  @Test
  void mutableValuesKeepTheirClassAndAreCopied() {
    assertThat(mutable())
        .allSatisfy(
            value -> {
              assertThat(values.isImmutable(value)).isFalse();
              assertThat(both(value))
                  .allSatisfy(
                      again ->
                          assertThat(again)
                              .isEqualTo(value)
                              .hasSameClassAs(value)
                              .isNotSameAs(value));
            });
  }

  @Test
  void orderAndComparatorsSurviveInsideWrappers() {
    Map<String, Integer> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.put("Accept", 1);
    Set<Integer> descending = new TreeSet<>(Set.of(1, 2, 3)).descendingSet();

    assertThat(both(Collections.unmodifiableMap(headers))).allMatch(m -> m.containsKey("ACCEPT"));
    assertThat(both(descending)).allSatisfy(set -> assertThat(set).containsExactly(3, 2, 1));
    assertThat(both(Collections.unmodifiableSet(new LinkedHashSet<>(List.of(3, 1, 2)))))
        .allSatisfy(set -> assertThat(set).containsExactly(3, 1, 2));
  }

  @Test
  void viewsComeBackAsPlainCollections() {
    assertThat(both(List.of(1, 2, 3).subList(1, 3))).containsOnly(List.of(2, 3));
    assertThat(both(new HashMap<>(Map.of(1, 2)).keySet())).containsOnly(Set.of(1));
  }

  @Test
  void aCollectionSubclassKeepsItsOwnFields() {
    Samples.Page<String> page = new Samples.Page<>();
    page.add("a");
    page.total = 99;

    assertThat(both(page)).allMatch(again -> again.total == 99 && again.equals(List.of("a")));
  }

  @Test
  void sharedReferencesStayShared() {
    List<Samples.Product> distinct = IntStream.range(0, 40).mapToObj(Samples.Product::new).toList();

    for (var again : both(Stream.concat(distinct.stream(), distinct.stream()).toList())) {
      for (int i = 0; i < 40; i++) {
        assertThat(again.get(i)).isSameAs(again.get(40 + i)).isNotSameAs(distinct.get(i));
      }
    }
  }

  @Test
  void aCycleThroughHashSetsIsStillSearchable() {
    Samples.Node first = node(1);
    Samples.Node second = node(2);
    first.neighbours.add(second);
    second.neighbours.add(first);

    for (Samples.Node again : both(first)) {
      Set<Samples.Node> back = again.neighbours.iterator().next().neighbours;
      assertThat(back.iterator().next()).isSameAs(again);
      assertThat(back.contains(again)).isTrue();
    }
  }

  @Test
  void anImmutableSetThatACycleWouldSpoilIsRefused() {
    Samples.Node node = node(1);
    node.neighbours = Set.of(node, node(2), node(3), node(4), node(5), node(6), node(7));

    assertThatThrownBy(() -> Samples.roundTrip(values, node)).hasMessageContaining("hash codes");
    assertThatThrownBy(() -> values.copy(node)).hasMessageContaining("hash codes");
  }

  @Test
  void anArrayMayContainItself() {
    Object[] array = new Object[1];
    array[0] = array;

    assertThat(both(array).stream().allMatch(again -> again[0] == again)).isTrue();
  }

  @Test
  void aCycleBackToARecordFailsInsteadOfLosingTheLink() {
    Samples.Link link = new Samples.Link();
    link.next = new Samples.Box<>(link);

    assertThatThrownBy(() -> Samples.roundTrip(values, link.next)).hasMessageContaining("cycle");
    assertThatThrownBy(() -> values.copy(link.next)).hasMessageContaining("cycle");
    assertThat(both(link)).allMatch(again -> ((Samples.Box<?>) again.next).content() == again);
  }

  @Test
  void manyThreadsAndCachesShareThePool() throws Exception {
    ValueSerializer<Samples.Product> products = Samples.values(Samples.Product.class);
    List<Callable<Boolean>> tasks = new ArrayList<>();
    for (int thread = 0; thread < 64; thread++) {
      var product = new Samples.Product(thread);
      tasks.add(
          () ->
              IntStream.range(0, 300)
                  .mapToObj(i -> Samples.roundTrip(products, both(product).get(i % 2)))
                  .allMatch(again -> again.id == product.id && again.name.equals(product.name)));
    }
    var threads = Executors.newCachedThreadPool();
    try {
      for (Future<Boolean> result : threads.invokeAll(tasks)) {
        assertThat(result.get()).isTrue();
      }
    } finally {
      threads.shutdownNow();
    }
  }

  private static Samples.Node node(long id) {
    Samples.Node node = new Samples.Node();
    node.sku = new Samples.Sku(id, "red");
    return node;
  }
}
