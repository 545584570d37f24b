package io.seawall.callers;

import static io.seawall.testing.CallerNodes.admitted;
import static io.seawall.testing.CallerNodes.read;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.Ban;
import io.seawall.CallerSettings;
import io.seawall.RedisSettings;
import io.seawall.Refusal;
import io.seawall.Refusal.Reason;
import io.seawall.internal.callers.CallerGate;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.testing.CallerNodes;
import io.seawall.testing.Deployment;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What nodes tell each other about callers. */
class CallerFleetTest {
  /** One request every two hours, so the time that a test takes adds none. */
  private static final Consumer<CallerSettings> TWELVE_A_DAY =
      callers -> callers.rateLimit(12, ofDays(1));

  @RegisterExtension final CallerNodes nodes = new CallerNodes();
  private final RedisServer shared = Deployment.standaloneServer();
  private int signals;

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NO_REDIS")
  void limitsAndBansHoldOnAllNodes(Deployment deployment) {
    CallerGate a = nodes.join(deployment.settings(), TWELVE_A_DAY);
    CallerGate b = nodes.join(deployment.settings(), TWELVE_A_DAY);

    assertThat(admitted(a, "ann", 5)).isEqualTo(5);
    read(a, "prober", 0, 60);
    a.ban("203.0.113.0/24", ofHours(1));
    nodes.exchangeUntil(() -> b.stats().trackedCallers() == 2 && !b.bans().isEmpty(), a, b);
    assertThat(admitted(b, "ann", 12)).isEqualTo(7);
    assertThat(b.admit("203.0.113.7").retryAfter()).isBetween(ofMinutes(59), ofMinutes(61));

    read(b, "prober", 0, 40);
    b.unban("203.0.113.0/24");
    nodes.exchangeUntil(() -> targets(a).equals(List.of("prober")), a, b);
    assertThat(a.admit("prober").reason()).isEqualTo(Reason.AUTOMATIC_BAN);
  }

  @Test
  void theFleetOvershootsByOneBurstForEachOtherNodeAndTheCallerRepaysIt() {
    CallerGate[] fleet =
        Stream.generate(() -> nodes.join(redis(shared), TWELVE_A_DAY))
            .limit(3)
            .toArray(CallerGate[]::new);

    // The worst case: every node is asked before it has heard from any other.
    assertThat(Arrays.stream(fleet).mapToLong(node -> admitted(node, "ann", 100)).sum())
        .isEqualTo(3 * 12);

    // Two days for the 24 requests too many, and two hours for the next.
    Duration debt = ofHours(50);
    nodes.exchangeUntil(
        () -> Arrays.stream(fleet).allMatch(node -> wait(node).compareTo(ofHours(49)) > 0), fleet);
    assertThat(fleet).allSatisfy(node -> assertThat(wait(node)).isLessThanOrEqualTo(debt));
    nodes.skip(debt);
    assertThat(admitted(fleet[0], "ann", 100)).isEqualTo(1);
  }

  @Test
  void aNodeIsNotChargedForItsOwnReportAfterALostReply() {
    FaultProxy proxy = nodes.using(FaultProxy.to(shared.port()));
    CallerGate a = nodes.join(RedisSettings.of(proxy.uri()), TWELVE_A_DAY);
    CallerGate b = nodes.join(redis(shared), TWELVE_A_DAY);
    awaitReports(b, a);

    // A round trip, after which no earlier request is under way to be held in the report's place.
    a.unban("nobody");
    admitted(a, "ann", 5);
    proxy.holdRepliesFrom(nodes.namespace + ":#use");
    nodes.exchangeUntil(() -> b.stats().trackedCallers() == 2, a, b);
    proxy.cut();
    proxy.restore();
    awaitReports(b, a);

    assertThat(admitted(a, "ann", 12)).isEqualTo(7);
  }

  @Test
  void whileRedisIsDownEachNodeLimitsAndBansOnItsOwn() {
    FaultProxy proxy = nodes.using(FaultProxy.to(shared.port()));
    proxy.cut();
    CallerGate cutOff = nodes.start(RedisSettings.of(proxy.uri()), TWELVE_A_DAY);
    CallerGate other = nodes.join(redis(shared), TWELVE_A_DAY);

    cutOff.ban("bob", ofHours(3));
    nodes.skip(ofHours(1));
    assertThat(admitted(cutOff, "ann", 100)).isEqualTo(12);
    assertThat(cutOff.admit("bob").reason()).isEqualTo(Reason.MANUAL_BAN);
    assertThat(cutOff.stats().unsentBans()).isEqualTo(1);
    cutOff.maintain();

    proxy.restore();
    nodes.exchangeUntil(() -> cutOff.stats().unsentBans() == 0, cutOff);
    nodes.exchangeUntil(() -> !other.bans().isEmpty(), other);
    assertThat(other.admit("bob").retryAfter()).isBetween(ofMinutes(119), ofMinutes(121));
    assertThat(admitted(other, "ann", 100)).isEqualTo(12);
  }

  @Test
  void aBanIsInRedisWhenTheCallReturns() {
    nodes.join(redis(shared)).ban("张三");

    assertThat(nodes.join(redis(shared)).bans()).containsExactly(new Ban("张三", false, null));
  }

  @Test
  void lostBansArePutBackAndLiftedOnesStayLifted() {
    RedisServer server = nodes.using(RedisServer.start());
    CallerGate a = nodes.join(redis(server));
    a.ban("kept");
    a.ban("lifted");
    CallerGate behind = nodes.join(redis(server));
    a.unban("lifted");
    nodes.exchangeUntil(() -> a.stats().unsentBans() == 0, a);

    // The node that missed the lifting is the first to find Redis empty.
    server.restart();
    nodes.exchangeUntil(() -> rulings(server) == 2, behind);
    nodes.exchangeUntil(() -> targets(behind).equals(List.of("kept")), a, behind);

    assertThat(targets(a)).containsExactly("kept");
    assertThat(targets(nodes.join(redis(server)))).containsExactly("kept");
    nodes.exchangeUntil(() -> rulings(server) == 2, a, behind);
  }

  @Test
  void anOldSnapshotIsNoticedEvenAfterItHasGrownPastTheNode() {
    RedisServer server = nodes.using(RedisServer.start());
    CallerGate a = nodes.join(redis(server));
    a.ban("lifted");
    server.snapshot();
    a.unban("lifted");
    a.ban("later");
    nodes.exchangeUntil(() -> a.stats().unsentBans() == 0, a);

    server.restartFromSnapshot();
    CallerGate b = nodes.join(redis(server));
    IntStream.range(0, 10).forEach(i -> b.ban("new" + i));
    nodes.exchangeUntil(() -> targets(b).contains("later") && a.bans().size() == 11, a, b);

    assertThat(targets(b)).hasSize(11).doesNotContain("lifted").hasSameElementsAs(targets(a));
  }

  @Test
  void aLateAutomaticBanDoesNotShortenAManualOne() {
    CallerGate a = nodes.join(redis(shared));
    CallerGate b = nodes.join(redis(shared));
    a.ban("prober");
    nodes.skip(ofMinutes(1));
    read(b, "prober", 0, 100);

    nodes.exchangeUntil(() -> b.stats().unsentBans() == 0, b);
    nodes.skip(ofHours(1));

    assertThat(b.admit("prober")).isEqualTo(new Refusal(Reason.MANUAL_BAN, null));
  }

  @Test
  void aRepetitionOnAnotherNodeLengthensTheBan() {
    CallerGate a = nodes.join(redis(shared));
    read(a, "prober", 0, 100);
    nodes.exchangeUntil(() -> a.stats().unsentBans() == 0, a);
    CallerGate b = nodes.join(redis(shared));

    nodes.skip(ofMinutes(2));
    read(b, "prober", 0, 100);

    assertThat(b.admit("prober").retryAfter()).isGreaterThan(ofMinutes(1));
  }

  @Test
  void endedRulingsLeaveRedisAndUnreadableOnesAreLeftAlone() {
    shared.call("ZADD", nodes.namespace + ":#bans", "1", "of another version");
    shared.call("ZADD", nodes.namespace + ":#bans", "-1", "its mark");
    CallerGate a = nodes.join(redis(shared));
    a.ban("brief", ofMinutes(1));
    a.ban("kept");
    nodes.exchangeUntil(() -> a.stats().unsentBans() == 0, a);

    nodes.skip(ofDays(8));
    nodes.exchangeUntil(() -> rulings(shared) == 2, a);

    assertThat(targets(nodes.join(redis(shared)))).containsExactly("kept");
  }

  @Test
  void aFloodNeitherFillsRedisNorHidesAHeavyCaller() {
    RedisServer server = nodes.using(RedisServer.start());
    CallerGate a = nodes.join(redis(server), TWELVE_A_DAY);
    CallerGate b = nodes.join(redis(server), TWELVE_A_DAY);
    long bytesBefore = Long.parseLong(server.info("stats").get("total_net_input_bytes"));

    IntStream.range(0, 20_000).forEach(i -> a.admit("new" + i));
    admitted(a, "ann", 12);
    nodes.exchangeUntil(() -> b.stats().trackedCallers() > 0, a, b);
    assertThat(b.admit("ann")).isNotNull();

    nodes.exchangeUntil(() -> b.stats().trackedCallers() > 2048, a, b);
    assertThat(Long.parseLong(server.info("stats").get("total_net_input_bytes")) - bytesBefore)
        .isLessThan(200_000);
    assertThat((Long) server.call("DBSIZE")).isLessThanOrEqualTo(1);
  }

  @Test
  void aFloodOfAutomaticBansIsBoundedAndDisplacesNoManualOne() {
    CallerGate a = nodes.join(redis(shared), callers -> callers.automaticBans(1, 0, ofDays(1)));
    a.ban("kept", ofMinutes(1));
    IntStream.range(0, 600).forEach(i -> a.noteRead("early" + i, true));
    nodes.exchangeUntil(() -> a.stats().unsentBans() == 0, a);

    IntStream.range(0, 10_000).forEach(i -> a.noteRead("late" + i, true));
    nodes.exchangeUntil(() -> a.stats().unsentBans() == 0, a);

    assertThat(rulings(shared)).isEqualTo(10_001);
    assertThat(targets(nodes.join(redis(shared)))).hasSize(10_001).startsWith("kept");
  }

  /** Reports arrive in order, so a new caller's arrival shows that the earlier ones have come. */
  private void awaitReports(CallerGate from, CallerGate to) {
    String signal = "signal" + signals++;
    long known = to.stats().trackedCallers();
    nodes.exchangeUntil(
        () -> {
          // A report that cannot be sent is dropped, so the signal is repeated until it is heard.
          from.noteRead(signal, false);
          return to.stats().trackedCallers() > known;
        },
        from,
        to);
  }

  private long rulings(RedisServer server) {
    return (Long) server.call("ZCOUNT", nodes.namespace + ":#bans", "1", "+inf");
  }

  private static Duration wait(CallerGate node) {
    return node.admit("ann").retryAfter();
  }

  private static List<String> targets(CallerGate node) {
    return node.bans().stream().map(Ban::target).toList();
  }

  private static RedisSettings redis(RedisServer server) {
    return RedisSettings.of(server.uri());
  }
}
