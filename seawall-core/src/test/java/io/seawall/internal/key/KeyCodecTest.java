package io.seawall.internal.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.seawall.internal.entry.CacheKey;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class KeyCodecTest {
  private static final byte[] PREFIX = new KeySpace("shop").prefix("products");
  private static final KeyCodec<Object> ANY = keys(Object.class);

  record Other(long id, String colour) {}

  record Caseless(String text) {
    @Override
    public final boolean equals(Object other) {
      return other instanceof Caseless that && text.equalsIgnoreCase(that.text);
    }

    @Override
    public final int hashCode() {
      return text.length();
    }
  }

  record Chain(Chain next) {}

  @Test
  void theFormatIsPinned() {
    assertThat(new String(ANY.encode(42L).bytes(), UTF_8)).isEqualTo("shop:products:42");
    assertThat(text("a b:红,(%){\n}\ud800")).isEqualTo("s:a b:红%2C%28%25%29%7B%0A%7D%uD800");
    assertThat(text(Arrays.asList(-1, (short) 2, (byte) 3, true, 'c', 1.5f, 0.1, null, "null")))
        .isEqualTo(
            "list(i:-1,short:2,byte:3,bool:true,char:c,float:0x1.8p0,"
                + "double:0x1.999999999999ap-4,null,s:null)");
    assertThat(text(List.of(BigInteger.TEN, new BigDecimal("1.50"), new byte[] {0, 'a'})))
        .isEqualTo("list(bigint:10,decimal:1.50,bytes:%00a)");
    assertThat(text(new UUID(1, 2))).isEqualTo("uuid:00000000-0000-0001-0000-000000000002");
    assertThat(text(Set.of("b", "a", KeySamples.Size.LARGE)))
        .isEqualTo("set(enum:io.seawall.internal.key.KeySamples$Size.LARGE,s:a,s:b)");
    assertThat(text(new KeySamples.Sku(7, "red")))
        .isEqualTo("record:io.seawall.internal.key.KeySamples$Sku(7,s:red)");
    assertThat(text("x".repeat(254))).hasSize(256);
    assertThat(text("x".repeat(255)))
        .isEqualTo("#387301d10b91d14f75b4fec8c001196e9fb092343a018d0f2bfddaa798ed643c");
  }

  @Test
  void theFormatOfDatesIsPinned() {
    ZonedDateTime time = ZonedDateTime.parse("2024-05-01T10:00+02:00[Europe/Paris]");
    Stream<Object> keys =
        Stream.of(
            time,
            time.toOffsetDateTime(),
            time.toOffsetDateTime().toOffsetTime(),
            time.toInstant(),
            time.toLocalDateTime(),
            time.toLocalDate(),
            time.toLocalTime(),
            Year.from(time),
            YearMonth.from(time),
            MonthDay.from(time),
            time.getZone(),
            time.getOffset(),
            Duration.ofMillis(-1500),
            Period.ofDays(2),
            new Date(5),
            new Timestamp(5));

    assertThat(keys.map(KeyCodecTest::text))
        .containsExactly(
            "zoneddatetime:2024-05-01T10:00+02:00[Europe/Paris]",
            "offsetdatetime:2024-05-01T10:00+02:00",
            "offsettime:10:00+02:00",
            "instant:2024-05-01T08:00:00Z",
            "datetime:2024-05-01T10:00",
            "date:2024-05-01",
            "time:10:00",
            "year:2024",
            "yearmonth:2024-05",
            "monthday:--05-01",
            "zone:Europe/Paris",
            "zone:+02:00",
            "duration:PT-1.5S",
            "period:P2D",
            "millis:5",
            "timestamp:1970-01-01T00:00:00.005Z");
  }

  @Property(tries = 100, seed = "20240501")
  void keysAreEqualExactlyWhenTheirBytesAre(@ForAll("manyKeys") List<Object> keys) {
    Map<CacheKey, Object> byBytes = new HashMap<>();
    Map<Object, CacheKey> byKey = new HashMap<>();
    for (Object key : keys) {
      CacheKey encoded = ANY.encode(key);
      assertThat(byBytes.computeIfAbsent(encoded, unused -> key)).isEqualTo(key);
      assertThat(byKey.computeIfAbsent(key, unused -> encoded)).isEqualTo(encoded);
    }
  }

  /** Few distinct pieces, chosen to print alike, so that both equal keys and near misses abound. */
  @Provide
  Arbitrary<List<Object>> manyKeys() {
    Arbitrary<Object> scalars =
        Arbitraries.of(
            1,
            1L,
            "1",
            '1',
            1.0,
            0.0,
            -0.0,
            "",
            "null",
            "a",
            "a,s:a",
            "a)",
            ",",
            "%2C",
            "?",
            "\ud800",
            "\ud801",
            "%uD800",
            "x".repeat(300),
            BigDecimal.ONE,
            new BigDecimal("1.0"),
            new Date(1),
            new java.sql.Date(1),
            new KeySamples.Sku(1, "a"),
            new Other(1, "a"));
    return Arbitraries.recursive(() -> scalars, KeyCodecTest::composites, 0, 2).list().ofSize(200);
  }

  private static Arbitrary<Object> composites(Arbitrary<Object> parts) {
    Arbitrary<List<Object>> lists = parts.injectNull(0.1).list().ofMaxSize(2);
    return Arbitraries.oneOf(
        lists.map(ArrayList::new),
        lists.map(LinkedList::new),
        lists.map(LinkedHashSet::new),
        parts.map(KeySamples.Box::new));
  }

  @Test
  void theDeclaredTypeDoesNotChangeTheBytes() {
    assertThat(keys(long.class).encode(42L)).isEqualTo(ANY.encode(42L));
  }

  @Test
  void hugeAndEndlessKeysAreRefused() {
    List<Object> endless = new ArrayList<>();
    endless.add(endless);

    assertThat(text(",".repeat(64 * 1024))).startsWith("#");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ANY.encode(endless))
        .withMessageContaining("nested");
    for (Object key :
        List.of(
            "x".repeat(64 * 1024 + 1),
            "红".repeat(30_000),
            new byte[1 << 20],
            BigInteger.ONE.shiftLeft(1 << 27),
            Collections.nCopies(Integer.MAX_VALUE, ""))) {
      assertThatIllegalArgumentException()
          .isThrownBy(() -> ANY.encode(key))
          .withMessageContaining("64 KiB");
    }
  }

  @Test
  void anEncoderIsAskedEveryTime() {
    AtomicInteger tenant = new AtomicInteger();
    KeyCodec<Long> keys =
        new KeyCodec<>(
            PREFIX, Long.class, id -> (tenant.incrementAndGet() + "/" + id).getBytes(UTF_8));

    assertThat(keys.encode(7L).bytes()).asString(UTF_8).isEqualTo("shop:products:custom:1/7");
    assertThat(keys.encode(7L).bytes()).asString(UTF_8).isEqualTo("shop:products:custom:2/7");
    assertThat(keys.isOwnIdentity(7L)).isFalse();
  }

  @Test
  void onlyImmutableKeysWithExactEqualityAreTheirOwnIdentity() {
    assertThat(
            List.of(
                long.class, String.class, UUID.class, KeySamples.Size.class, KeySamples.Sku.class))
        .allMatch(type -> KeyIdentity.isIdentityForAll(type));
    assertThat(
            List.of(
                Object.class,
                Date.class,
                byte[].class,
                List.class,
                Caseless.class,
                Chain.class,
                KeySamples.Box.class))
        .noneMatch(type -> KeyIdentity.isIdentityForAll(type));
    assertThat(List.of(1L, BigDecimal.ONE, KeySamples.Size.LARGE, new KeySamples.Sku(1, "a")))
        .allMatch(ANY::isOwnIdentity);
    assertThat(List.of(new Date(1), List.of(1), new Caseless("a"), new Object()))
        .noneMatch(ANY::isOwnIdentity);
  }

  @Test
  void namesCannotCollideOrFormHashTags() {
    assertThat(new KeySpace("a:b").prefix("#{c}%"))
        .asString(UTF_8)
        .isEqualTo("a%3Ab:%23%7Bc%7D%25:");
    assertThat(new KeySpace("a").own("gen:{c}")).asString(UTF_8).isEqualTo("a:#gen:%7Bc%7D");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new KeySpace(""))
        .withMessageContaining("namespace");
  }

  private static KeyCodec<Object> keys(Class<?> type) {
    return new KeyCodec<>(PREFIX, type, null);
  }

  private static String text(Object key) {
    return new String(ANY.encode(key).bytes(), UTF_8).substring(PREFIX.length);
  }
}
