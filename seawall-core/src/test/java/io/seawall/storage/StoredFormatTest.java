package io.seawall.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.lab.RedisServer;
import io.seawall.testing.Fleet;
import io.seawall.testing.Gate;
import io.seawall.testing.RowCodec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The bytes in Redis. Nodes of other releases read them, so a change needs a new version. */
class StoredFormatTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final String NONE = "0000000000000000";
  private static final String FINGERPRINT = "551d1f618e8eb7ce";
  private static final String CACHE_ID = "478c9120cf67e539";
  private static final String SHAPE = "ee8cb69cff22f3ff";
  private static final String ENTRY = "shop:rows:7";
  private static final String LOG = "shop:#log";

  @RegisterExtension final Fleet fleet = new Fleet();
  private final RedisServer redis = fleet.using(RedisServer.start());
  private final GuardedCache<Long, Row> rows =
      fleet.rows(
          fleet
              .on(() -> RedisSettings.of(redis.uri()).timeout(Fleet.PATIENT))
              .node(builder -> builder.namespace("shop")),
          cache -> cache.codec(new RowCodec()).sourceLag(ofMinutes(2)));

  /** The reply in hexadecimal, cut into fields of these many bytes and whatever is left. */
  private static List<String> fields(Object reply, int... sizes) {
    byte[] bytes = (byte[]) reply;
    List<String> fields = new ArrayList<>();
    int at = 0;
    for (int size : sizes) {
      fields.add(HEX.formatHex(bytes, at, at + size));
      at += size;
    }
    fields.add(HEX.formatHex(bytes, at, bytes.length));
    return fields;
  }

  private List<String> header() {
    return fields(redis.call("GETRANGE", ENTRY, 0, 49), 1, 1, 8, 8, 8, 8, 8, 8);
  }

  private List<String> slot() {
    return fields(redis.call("GETRANGE", ENTRY, 50, -1), 4, 8, 8, 4, 8, 8, 8, 1);
  }

  private String logField(String name) {
    return HEX.formatHex((byte[]) redis.call("HGET", LOG, name));
  }

  /** Checks that a field holds a time on Redis's clock, this far ahead give or take a minute. */
  private long time(String field, Duration ahead) {
    long expected = Long.parseLong(redis.text("TIME").substring(0, 10)) * 1000 + ahead.toMillis();
    long time = HexFormat.fromHexDigitsToLong(field);
    assertThat(time).isBetween(expected - 60_000, expected + 60_000);
    return time;
  }

  /** Spelled out, because it covers a time that differs from run to run. */
  private static String checksum(long storedAt, String value) {
    Hasher64 komihash = Hashing.komihash5_0();
    long content =
        value == null
            ? ~komihash.hashBytesToLong(new byte[0])
            : komihash.hashBytesToLong(value.getBytes(UTF_8));
    long owner = HexFormat.fromHexDigitsToLong(FINGERPRINT) ^ HexFormat.fromHexDigitsToLong(SHAPE);
    return HEX.toHexDigits((int) komihash.hashLongLongLongToLong(content, owner, storedAt));
  }

  private static String hex(long number) {
    return HEX.toHexDigits(number);
  }

  @Test
  void anEntry() {
    rows.get(7L);
    String revision = header().get(4);
    long storedAt = time(slot().get(4), ZERO);

    assertThat(revision).isNotEqualTo(NONE);
    assertThat(header())
        .containsExactly("01", "00", FINGERPRINT, NONE, revision, NONE, NONE, NONE, "");
    assertThat(slot())
        .containsExactly(
            "00000034",
            SHAPE,
            logField("epoch"),
            checksum(storedAt, "7/1"),
            hex(storedAt),
            hex(storedAt + ofMinutes(30).toMillis()),
            hex(storedAt + ofMinutes(35).toMillis()),
            "00",
            HEX.formatHex("7/1".getBytes(UTF_8)));
    assertThat((Long) redis.call("TTL", ENTRY)).isBetween(34 * 60L, 36 * 60L);
  }

  @Test
  void anAbsentMarker() {
    rows.get(7L, id -> null);
    long storedAt = time(slot().get(4), ZERO);
    String end = hex(storedAt + 60_000);

    assertThat(slot())
        .containsExactly(
            "00000031",
            SHAPE,
            logField("epoch"),
            checksum(storedAt, null),
            hex(storedAt),
            end,
            end,
            "01",
            "");
  }

  @Test
  void aLeaseAndTheTombstoneThatBreaksIt() {
    Gate load = fleet.database.pauseNext();
    fleet.start(() -> rows.get(7L));
    load.awaitArrival();
    List<String> lease = header();
    String until = hex(time(lease.get(7), ofSeconds(2)));
    assertThat(lease.get(5)).isNotEqualTo(NONE);
    assertThat(lease)
        .containsExactly(
            "01", "00", FINGERPRINT, NONE, NONE, lease.get(5), logField("epoch"), until, "");

    rows.invalidate(7L);
    load.open();

    String settlesAt = hex(time(header().get(3), ofMinutes(2)));
    assertThat(header())
        .containsExactly("01", "01", FINGERPRINT, settlesAt, NONE, NONE, NONE, NONE, "");
    assertThat(redis.call("STRLEN", ENTRY)).isEqualTo(50L);
    assertThat((Long) redis.call("TTL", ENTRY)).isBetween(180L, 241L);
  }

  @Test
  void aLogRecord() {
    rows.invalidate(7L);
    fleet.awaitLog();

    List<String> record = fields(redis.call("HGET", LOG, 1), 1, 1, 8, 8, 8, 8);
    String token = record.get(2);
    String writer = record.get(3);
    assertThat(record).containsExactly("01", "00", token, writer, CACHE_ID, FINGERPRINT, "");
    assertThat(List.of(token, writer, NONE)).doesNotHaveDuplicates();
  }

  @Test
  void theLogAfterAClear() {
    rows.clear();

    assertThat(redis.text("HKEYS", LOG).lines())
        .containsExactlyInAnyOrder(
            "epoch", "born", "cause", "tail", "head", "bytes", "0", "1", "cleared", "clears",
            "rung");
    assertThat(redis.text("HMGET", LOG, "tail", "head", "bytes")).isEqualTo("0\n1\n36");
    assertThat(logField("0")).isEqualTo("0100" + logField("epoch") + NONE);
    assertThat(logField("1")).isEqualTo("0100" + logField("cleared") + NONE);
    List<String> clears = fields(redis.call("HGET", LOG, "clears"), 8, 8, 8);
    assertThat(clears)
        .containsExactly(CACHE_ID, logField("cleared"), hex(time(clears.get(2), ZERO)), "");
    assertThat(redis.call("TTL", LOG)).isEqualTo(-1L);
  }

  /** Nodes of release 0.1 neither read nor write this field. */
  @Test
  void theLogAfterAClearThatWasRetried() {
    // A log that is younger than the clear would make up for it.
    long born = Long.parseLong(redis.text("HGET", LOG, "born"));
    redis.call("HSET", LOG, "born", born - 60_000);
    redis.call("CONFIG", "SET", "min-replicas-to-write", 1);
    assertThat(rows.clear()).isFalse();
    fleet.skip(ofMillis(5));
    redis.call("CONFIG", "SET", "min-replicas-to-write", 0);

    byte[] field = HEX.parseHex("7265706169723a" + CACHE_ID);
    Object generation =
        Fleet.eventually().until(() -> redis.call("HGET", LOG, field), Objects::nonNull);
    assertThat(fields(generation, 8)).containsExactly(logField("cleared"), "");
  }
}
