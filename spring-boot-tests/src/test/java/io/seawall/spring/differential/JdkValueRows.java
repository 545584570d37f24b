package io.seawall.spring.differential;

import static io.seawall.spring.differential.Value.rows;
import static io.seawall.spring.differential.Value.value;

import io.seawall.spring.differential.Value.Declared;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.URI;
import java.net.URL;
import java.sql.Timestamp;
import java.text.MessageFormat;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Values of the JDK's own classes. */
final class JdkValueRows {
  record Failure(String job, Exception cause) implements Serializable {}

  record Link(String title, URL address) implements Serializable {}

  record Settings(Properties properties) implements Serializable {}

  record Rule(Pattern pattern, MessageFormat message, Class<?> target) implements Serializable {}

  record Region(Locale locale, Currency currency, TimeZone zone) implements Serializable {}

  record Upload(File file, InetAddress from, BitSet parts) implements Serializable {}

  record Totals(AtomicLong count, LongAdder sum, StringBuilder notes) implements Serializable {}

  private JdkValueRows() {}

  static Stream<Row> all() {
    return Stream.concat(fields(), collections());
  }

  private static Stream<Row> fields() {
    return rows(
        value("a string", String.class, () -> "text"),
        value("null", String.class, () -> null),
        value("an array of bytes", byte[].class, () -> new byte[] {1, 2})
            .changedBy(bytes -> bytes[0]++),
        value("an Exception field", Failure.class, JdkValueRows::failure)
            .seenAs(
                failure ->
                    List.of(
                        failure.cause().toString(),
                        failure.cause().getCause().toString(),
                        failure.cause().getStackTrace()[0].getMethodName()))
            .changedBy(failure -> failure.cause().setStackTrace(new StackTraceElement[0])),
        value("a URL field", Link.class, JdkValueRows::link),
        value("a Properties field with defaults", Settings.class, JdkValueRows::settings)
            .seenAs(s -> s.properties().getProperty("size") + s.properties().getProperty("colour"))
            .changedBy(settings -> settings.properties().clear()),
        value(
                "Pattern, MessageFormat and Class fields",
                Rule.class,
                () -> new Rule(Pattern.compile("(?i)a+"), new MessageFormat("no {0}"), Long.class))
            .seenAs(
                rule ->
                    List.of(rule.pattern().matcher("AA").matches(), rule.message(), rule.target())),
        value(
            "Locale, Currency and TimeZone fields",
            Region.class,
            () ->
                new Region(
                    Locale.JAPAN, Currency.getInstance("JPY"), TimeZone.getTimeZone("Asia/Tokyo"))),
        value(
                "File, InetAddress and BitSet fields",
                Upload.class,
                () -> new Upload(new File("a.txt"), InetAddress.getLoopbackAddress(), new BitSet()))
            .changedBy(upload -> upload.parts().set(3)),
        value(
                "AtomicLong, LongAdder and StringBuilder fields",
                Totals.class,
                () -> new Totals(new AtomicLong(3), new LongAdder(), new StringBuilder("a")))
            .seenAs(Totals::toString)
            .changedBy(totals -> totals.sum().increment()),
        value(
                "a Timestamp as a Date",
                Date.class,
                () -> Timestamp.valueOf("2020-01-02 03:04:05.123456789"))
            .changedBy(date -> date.setTime(0)),
        value("a Calendar", Calendar.class, () -> new GregorianCalendar(2020, Calendar.MAY, 2))
            .changedBy(calendar -> calendar.add(Calendar.YEAR, 1)));
  }

  private static Stream<Row> collections() {
    return rows(
        value("an ArrayList", new Declared<List<String>>() {}, () -> new ArrayList<>(List.of("a")))
            .changedBy(List::clear),
        value(
            "a subList",
            new Declared<List<String>>() {},
            () -> new ArrayList<>(List.of("a", "b", "c")).subList(0, 2)),
        value("a map's keySet", new Declared<Set<String>>() {}, () -> sorted().keySet())
            .seenAs(List::copyOf),
        value(
                "a synchronized list",
                new Declared<List<String>>() {},
                () -> Collections.synchronizedList(new ArrayList<>(List.of("a"))))
            .changedBy(List::clear),
        value(
                "a TreeMap that ignores case",
                new Declared<Map<String, Integer>>() {},
                JdkValueRows::sorted)
            .seenAs(map -> List.of(map.toString(), map.containsKey("A")))
            .changedBy(Map::clear),
        value(
                "an unmodifiable view of a TreeMap that ignores case",
                new Declared<Map<String, Integer>>() {},
                () -> Collections.unmodifiableMap(sorted()))
            .seenAs(map -> List.of(map.toString(), map.containsKey("A"))),
        value(
                "a TreeSet ordered by a method reference",
                new Declared<Set<String>>() {},
                JdkValueRows::byLength)
            .seenAs(set -> List.of(set.toString(), set.contains("zz"))),
        value(
                "an EnumMap of EnumSets",
                new Declared<Map<DayOfWeek, Set<Month>>>() {},
                () -> new EnumMap<>(Map.of(DayOfWeek.MONDAY, EnumSet.of(Month.MAY))))
            .changedBy(map -> map.get(DayOfWeek.MONDAY).clear()),
        value(
            "a map entry",
            new Declared<Map.Entry<String, BigDecimal>>() {},
            () -> new AbstractMap.SimpleImmutableEntry<>("a", new BigDecimal("1.50"))));
  }

  private static Failure failure() {
    return new Failure("import", new IllegalStateException("stopped", new IOException("full")));
  }

  private static Link link() {
    try {
      return new Link("home", URI.create("http://127.0.0.1/a?b=c#d").toURL());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Settings settings() {
    Properties defaults = new Properties();
    defaults.setProperty("colour", "red");
    Properties properties = new Properties(defaults);
    properties.setProperty("size", "3");
    return new Settings(properties);
  }

  private static Map<String, Integer> sorted() {
    Map<String, Integer> map = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    map.putAll(Map.of("a", 1, "B", 2));
    return map;
  }

  private static Set<String> byLength() {
    Set<String> set = new TreeSet<>(Comparator.comparing(String::length));
    set.addAll(List.of("aa", "b"));
    return set;
  }
}
