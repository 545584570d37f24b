package io.seawall.callers;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.Refusal;
import io.seawall.Refusal.Reason;
import io.seawall.Seawall;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Callers and caches together, through the public API. */
class CallerReadsTest {
  @RegisterExtension final Fleet fleet = new Fleet();
  private final ThreadLocal<String> current = new ThreadLocal<>();

  @ParameterizedTest
  @EnumSource(names = {"NO_REDIS", "STANDALONE"})
  void everyKindOfReadCountsOnceTowardsABan(Deployment deployment) {
    fleet.on(deployment);
    Seawall node = node();
    GuardedCache<Long, String> names = names(node);
    names.getAll(List.of(11L, 12L, 13L, 14L, 15L, 16L, 17L, 18L));

    current.set("prober");
    names.get(1L);
    names.get(2L);
    names.get(2L);
    names.get(-1L);
    names.getAll(List.of(3L, 4L));
    names.getAsync(5L).join();
    assertThat(node.callers().admit("prober")).isNull();

    names.lookup(6L);
    assertThat(node.callers().admit("prober").reason()).isEqualTo(Reason.AUTOMATIC_BAN);
    assertThat(names.get(1L)).as("a banned caller's read").isEqualTo("one");
    assertThat(node.callers().bans()).hasSize(1);
  }

  @Test
  void bansReachOtherNodesAndOutliveRestartsAndClear() {
    fleet.on(Deployment.STANDALONE);
    Seawall a = node();
    Seawall b = node();

    a.callers().ban("2001:db8::/32");
    eventually().until(() -> b.callers().admit("2001:db8::1") != null);
    names(a).clear();
    fleet.close(a);
    fleet.close(b);

    Seawall restarted = node();
    eventually().until(() -> !restarted.callers().bans().isEmpty());
    assertThat(restarted.callers().admit("2001:db8::1"))
        .isEqualTo(new Refusal(Reason.MANUAL_BAN, null));
  }

  private Seawall node() {
    return fleet.node(
        builder ->
            builder.callers(
                callers ->
                    callers
                        .identifyBy(current::get)
                        .noRateLimit()
                        .automaticBans(7, 0.8, Duration.ofHours(1))));
  }

  private static GuardedCache<Long, String> names(Seawall node) {
    return node.cache("names", Long.class, String.class)
        .validKeys(id -> id > 0)
        .build(id -> id == 1 ? "one" : null);
  }
}
