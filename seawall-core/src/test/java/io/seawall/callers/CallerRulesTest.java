package io.seawall.callers;

import static io.seawall.testing.CallerNodes.admitted;
import static io.seawall.testing.CallerNodes.read;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.seawall.Ban;
import io.seawall.CallerSettings;
import io.seawall.CallerStats;
import io.seawall.Internals;
import io.seawall.Refusal;
import io.seawall.Refusal.Reason;
import io.seawall.internal.callers.CallerGate;
import io.seawall.testing.CallerNodes;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What one node decides about callers. */
class CallerRulesTest {
  @RegisterExtension final CallerNodes nodes = new CallerNodes();

  @Test
  void aRefusalSaysWhenToRetry() {
    CallerGate gate = nodes.alone(callers -> callers.rateLimit(10, ofHours(10)));

    assertThat(admitted(gate, "ann", 15)).isEqualTo(10);
    assertThat(gate.admit("bob")).isNull();
    Refusal refusal = gate.admit("ann");
    assertThat(refusal.reason()).isEqualTo(Reason.RATE_LIMIT);
    assertThat(refusal.retryAfter()).isBetween(ofMinutes(59), ofMinutes(60));

    nodes.skip(refusal.retryAfter());
    assertThat(admitted(gate, "ann", 2)).isEqualTo(1);
    assertThat(gate.stats()).isEqualTo(new CallerStats(12, 7, 0, 0, 0, 0, 2));
  }

  @Test
  void threadsShareOneLimit() {
    CallerGate gate = nodes.alone(callers -> callers.rateLimit(500, ofDays(1)));

    assertThat(IntStream.range(0, 8).parallel().mapToLong(i -> admitted(gate, "ann", 2000)).sum())
        .isEqualTo(500);
  }

  @ParameterizedTest
  @CsvSource({
    "203.0.113.7, ::ffff:203.0.113.7, true",
    "203.0.113.7, 0:0:0:0:0:FFFF:CB00:7107, true",
    "203.0.113.7, ' 203.000.113.007 ', true",
    "2001:db8::1, [2001:0DB8:0:0:0:0:0:1], true",
    "fe80::1%eth0, fe80::1%2, true",
    "2001:db8::1, 2001:db8::ffff:ffff:ffff:ffff, true",
    "2001:db8::1, 2001:db8:0:1::1, false",
    "::ffff:203.0.113.7, ::ffff:203.0.113.8, false",
    "127.0.0.1, localhost, false",
    "0.0.0.42, 42, false",
    "1.0.0.2, 1.2, false",
    "ann, Ann, false"
  })
  void spellingsOfOneAddressAreOneCaller(String first, String second, boolean same) {
    CallerGate gate = nodes.alone(callers -> callers.rateLimit(1, ofDays(1)));

    assertThat(gate.admit(first)).isNull();
    assertThat(admitted(gate, second, 1)).isEqualTo(same ? 0 : 1);
  }

  @ParameterizedTest
  @CsvSource({
    "203.0.113.0/24, 203.0.113.0/24, ::ffff:203.0.113.255, 203.0.114.0",
    "::ffff:203.0.113.0/120, 203.0.113.0/24, 203.0.113.0, 203.0.112.255",
    "203.0.113.7/32, 203.0.113.7, 203.0.113.7, 203.0.113.6",
    "0.0.0.0/0, 0.0.0.0/0, 255.255.255.255, ::1",
    "::/0, ::/0, ffff::1, 203.0.113.7",
    "::1, ::/64, ::1, 203.0.113.7",
    "2001:DB8::/33, 2001:db8::/33, 2001:db8:7fff::1, 2001:db8:8000::1",
    "2001:db8::1, 2001:db8::/64, 2001:db8::2, 2001:db8:0:1::1",
    "2001:db8::1/128, 2001:db8::1/128, 2001:db8::1, 2001:db8::2",
    "tenant:7/ann, tenant:7/ann, tenant:7/ann, tenant:7"
  })
  void aBanCoversItsTarget(String target, String listed, String inside, String outside) {
    CallerGate gate = nodes.alone(callers -> {});

    gate.ban(target);
    assertThat(gate.admit(inside)).isEqualTo(new Refusal(Reason.MANUAL_BAN, null));
    assertThat(gate.admit(outside)).isNull();
    assertThat(gate.bans()).containsExactly(new Ban(listed, false, null));

    gate.unban(listed);
    assertThat(gate.admit(inside)).isNull();
    assertThat(gate.bans()).isEmpty();
  }

  @Test
  void theIpv6PrefixCanBeSet() {
    CallerGate gate = nodes.alone(callers -> callers.ipv6Prefix(48).rateLimit(1, ofDays(1)));

    assertThat(gate.admit("2001:db8:0:1::1")).isNull();
    assertThat(gate.admit("2001:db8:0:2::1")).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        " ",
        "10.0.0.0/33",
        "10.0.0.0/",
        "10.0.0/24",
        "10.0.0.256/32",
        "10.0.0.5/8",
        "10.0.0.0/255.0.0.0",
        "10.0.*.*",
        "198.51.100.0 /24",
        "198.51.100.0/ 24",
        "198.51.100.300",
        "１９８.５１.１００.７",
        "198。51。100。7",
        "198.51.100",
        "198.51.100.7:443",
        "198.51.100.7, 198.51.100.8",
        "198.51.100.7 198.51.100.8",
        "2001:db8::1,2001:db8::2",
        "1:2:3:4:5:6:7",
        "10.0.0.1-10.0.0.9",
        "2001:db8::/129",
        "2001:db8:::/32"
      })
  void aMalformedRangeIsRefused(String target) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> nodes.alone(callers -> {}).ban(target))
        .withMessageContaining("range");
    assertThatIllegalArgumentException().isThrownBy(() -> Internals.callerSettings().allow(target));
  }

  @ParameterizedTest
  @ValueSource(strings = {"42", "1.5", "aa:bb:cc:dd:ee:ff", "198.51.100.7:ann", "team::ops"})
  void aNameThatOnlyResemblesAnAddressCanBeBanned(String name) {
    var callers = nodes.alone(settings -> {});
    callers.ban(name);
    assertThat(callers.admit(name)).isNotNull();
    assertThat(callers.status(name).named()).isTrue();
  }

  @Test
  void anyTextIsACallerThatCanBeBannedAndLifted() {
    CallerGate gate = nodes.alone(callers -> callers.automaticBans(1, 0, ofMinutes(1)));

    for (String caller : List.of("", "0.0.0.0/0", "x".repeat(100_000), "张三\ud800", "1.2.3.999")) {
      gate.noteRead(caller, true);
      assertThat(gate.admit(caller).reason()).isEqualTo(Reason.AUTOMATIC_BAN);
      assertThat(gate.admit("203.0.113.7")).isNull();
      String listed = gate.bans().get(0).target();
      assertThat(listed).hasSizeLessThan(100);
      gate.unban(listed);
      assertThat(gate.admit(caller)).isNull();
    }
  }

  @Test
  void aCallerWaitsForTheLongestOfItsBans() {
    CallerGate gate = nodes.alone(callers -> {});
    gate.ban("203.0.113.7", ofHours(1));
    gate.ban("203.0.113.0/24", ofHours(2));

    assertLasts(gate.admit("203.0.113.7"), ofHours(2));
    gate.unban("203.0.113.7");
    assertLasts(gate.admit("203.0.113.7"), ofHours(2));
    nodes.skip(ofHours(2).plusSeconds(1));
    assertThat(gate.admit("203.0.113.7")).isNull();
    assertThat(gate.bans()).isEmpty();
  }

  @Test
  void onlyManyAndMostlyAbsentReadsInOneWindowEarnABan() {
    CallerGate gate = nodes.alone(callers -> {});

    read(gate, "few", 0, 99);
    read(gate, "mixed", 100, 400);
    read(gate, "slow", 0, 99);
    read(gate, "prober", 24, 100);
    assertThat(gate.bans()).extracting(Ban::target).containsExactly("prober");

    nodes.skip(ofSeconds(61));
    read(gate, "slow", 0, 99);
    assertThat(gate.bans()).isEmpty();
    assertThat(gate.stats().automaticBans()).isEqualTo(1);
  }

  @Test
  void automaticBansLengthenUntilTheCallerBehavesOrIsPardoned() {
    CallerGate gate = nodes.alone(callers -> callers.automaticBanTime(ofHours(1), ofHours(5)));

    for (int hours : new int[] {1, 2, 4, 5, 5}) {
      // The requests that were under way when the ban came do not lengthen it.
      read(gate, "prober", 0, 1000);
      assertLasts(gate.admit("prober"), ofHours(hours));
      nodes.skip(ofHours(hours).plusSeconds(1));
      assertThat(gate.admit("prober")).isNull();
    }
    nodes.skip(ofHours(5));
    read(gate, "prober", 0, 100);
    assertLasts(gate.admit("prober"), ofHours(1));

    gate.unban("prober");
    nodes.skip(ofSeconds(1));
    read(gate, "prober", 0, 100);
    assertLasts(gate.admit("prober"), ofHours(1));
  }

  @Test
  void theAllowListWins() {
    CallerGate gate =
        nodes.alone(
            callers -> callers.rateLimit(1, ofDays(1)).allow("ops", "10.0.0.0/8", "2001:db8::1"));
    List.of("ops", "0.0.0.0/0", "::/0").forEach(gate::ban);

    for (String caller : List.of("ops", "::ffff:10.1.2.3", "2001:db8:0::1")) {
      read(gate, caller, 0, 1000);
      assertThat(admitted(gate, caller, 10)).isEqualTo(10);
    }
    assertThat(gate.stats().automaticBans()).isZero();
    assertThat(gate.admit("2001:db8::2")).isNotNull();
  }

  @Test
  void bothLimitsCanBeTurnedOff() {
    CallerGate gate = nodes.alone(callers -> callers.noRateLimit().noAutomaticBans());

    read(gate, "ann", 0, 1000);
    assertThat(admitted(gate, "ann", 1000)).isEqualTo(1000);
  }

  @Test
  void aFloodOfNewCallersDisplacesNoHeavyOne() {
    CallerGate gate =
        nodes.alone(callers -> callers.rateLimit(10, ofDays(1)).maxTrackedCallers(100));
    admitted(gate, "greedy", 10);
    read(gate, "prober", 0, 99);

    // Several uses each, so that a cache of the most frequent would come to prefer the flood.
    for (int i = 0; i < 5_000; i++) {
      admitted(gate, "new" + i, 1);
      read(gate, "new" + i, 0, 3);
      read(gate, "new" + Math.max(0, i - 10), 3, 0);
    }

    assertThat(gate.stats().trackedCallers()).isLessThanOrEqualTo(100);
    assertThat(gate.admit("greedy")).isNotNull();
    read(gate, "prober", 0, 1);
    assertThat(gate.admit("prober")).isNotNull();
  }

  @Test
  void memoryDoesNotGrowWithTheNumberOfCallers() {
    CallerGate gate = nodes.alone(callers -> callers.maxTrackedCallers(1000));
    long before = liveHeap();

    IntStream.range(0, 100_000).forEach(i -> gate.admit("user" + i));

    assertThat(liveHeap() - before).isLessThan(10_000_000);
    assertThat(gate.stats().admitted()).isEqualTo(100_000);
  }

  @Test
  void manualBansAreRefusedPastTheirLimitAndNeverDropped() {
    CallerGate gate = nodes.alone(callers -> {});
    IntStream.range(0, 10_000).forEach(i -> gate.ban("user" + i));

    assertThatIllegalStateException()
        .isThrownBy(() -> gate.ban("more"))
        .withMessageContaining("Lift");
    gate.ban("user1", ofDays(1));
    gate.unban("user0");
    gate.ban("more");
    assertThat(gate.stats().bansInForce()).isEqualTo(10_000);
  }

  @Test
  void badSettingsAreNamed() {
    CallerSettings settings = Internals.callerSettings();

    assertThatIllegalStateException()
        .isThrownBy(() -> Internals.rulesOf(settings))
        .withMessageContaining("identifyBy");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> settings.rateLimit(10, ofMillis(10)))
        .withMessage("rateLimit's period must be from 1 second to 1 day, not PT0.01S");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> settings.automaticBanTime(ofHours(2), ofHours(1)))
        .withMessageContaining("longest must be at least PT2H");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> nodes.alone(callers -> {}).ban("ann", Duration.ZERO))
        .withMessageContaining("at least 1 ms");
  }

  private static long liveHeap() {
    MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
    memory.gc();
    return memory.getHeapMemoryUsage().getUsed();
  }

  private static void assertLasts(Refusal refusal, Duration time) {
    assertThat(refusal.retryAfter()).isBetween(time.minusMinutes(1), time.plusSeconds(1));
  }
}
