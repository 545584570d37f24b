package io.seawall;

import static io.seawall.testing.Fleet.eventually;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.seawall.NodeStatus.RedisState;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.testing.ChildJvm;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A bad setting throws, naming the setting, the rule and the value. */
class SettingsTest {
  private static final String PASSWORD = "hunter2";

  @RegisterExtension final Fleet fleet = new Fleet();

  private static void assertRefused(ThrowingCallable setting, String message) {
    assertThatIllegalArgumentException().isThrownBy(setting).withMessage(message);
  }

  @Test
  void badCacheSettingsAreRefused() {
    CacheBuilder<Long, Row> cache = fleet.rowsBuilder(fleet.node());
    Duration negative = ofSeconds(-1);

    assertRefused(() -> cache.ttl(ZERO), "ttl must be at least 1 ms, not PT0S");
    assertRefused(() -> cache.localTtl(negative), "localTtl must be at least 1 ms, not PT-1S");
    assertRefused(() -> cache.loadTimeout(ZERO), "loadTimeout must be at least 1 ms, not PT0S");
    assertRefused(() -> cache.jitter(1), "jitter must be at least 0 and less than 1, not 1.0");
    assertRefused(
        () -> cache.refreshAhead(Double.NaN),
        "refreshAhead must be at least 0 and less than 1, not NaN");
    assertRefused(() -> cache.localSize(-1), "localSize must be zero or more, not -1");
    assertRefused(() -> cache.localBytes(0), "localBytes must be at least 1, not 0");
    assertRefused(() -> cache.build(ids -> Map.of(), 0), "batchSize must be at least 1, not 0");
    Map.<String, Consumer<Duration>>of(
            "staleWhileRevalidate", cache::staleWhileRevalidate,
            "staleIfError", cache::staleIfError,
            "absentTtl", cache::absentTtl,
            "maxWait", cache::maxWait,
            "sourceLag", cache::sourceLag)
        .forEach(
            (name, set) ->
                assertRefused(
                    () -> set.accept(negative), name + " must be zero or more, not PT-1S"));
    assertThatNullPointerException().isThrownBy(() -> cache.maxWait(null)).withMessage("maxWait");
  }

  @Test
  void badNodeSettingsAreRefused() {
    SeawallBuilder node = Seawall.builder();

    assertRefused(() -> node.namespace(" "), "namespace must be a name, not ' '");
    assertRefused(() -> node.localHeapBytes(0), "localHeapBytes must be at least 1, not 0");
    assertRefused(() -> node.maxSlowWaiters(-1), "maxSlowWaiters must be zero or more, not -1");
    assertRefused(
        () -> node.source("db", db -> db.maxConcurrentLoads(0)),
        "maxConcurrentLoads must be at least 1, not 0");
    assertRefused(
        () -> node.source("db", db -> db.maxLoadsPerSecond(-5)),
        "maxLoadsPerSecond must be at least 1, not -5");
    assertRefused(
        () -> node.source("db", db -> db.slowLoad(ZERO)),
        "slowLoad must be at least 1 ms, not PT0S");
    assertRefused(RedisSettings::of, "redis must be at least one URI, not none");
  }

  @Test
  void aConflictNamesBothSettings() {
    Seawall node = fleet.node();
    Map.<String, UnaryOperator<CacheBuilder<Long, Row>>>of(
            "localSize", cache -> cache.localSize(5).strict(),
            "staleIfError", cache -> cache.strict().staleIfError(ofSeconds(1)),
            "staleWhileRevalidate", cache -> cache.strict().staleWhileRevalidate())
        .forEach(
            (name, conflict) ->
                assertThatIllegalArgumentException()
                    .isThrownBy(() -> fleet.rows(node, conflict))
                    .withMessageContainingAll("'rows'", "strict", name));

    RedisSettings sentinel = RedisSettings.of("redis-sentinel://127.0.0.1:1#main").behindProxy();
    assertRefused(sentinel::toConfig, "behindProxy and a redis-sentinel:// URI conflict");
  }

  @Test
  void anUndeclaredSourceOrATakenNameIsRefused() {
    Seawall node = fleet.node();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> fleet.rows(node, cache -> cache.source("serach")))
        .withMessageContainingAll("'serach'", "[default]", "source(");
    fleet.rows(node, cache -> cache);
    assertThatIllegalStateException()
        .isThrownBy(() -> node.cache("rows", Long.class, String.class).build(id -> ""))
        .withMessageContaining("already has a cache named 'rows'");
  }

  @Test
  void theLongestDurationsMeanWithoutLimit() {
    Duration ever = ofSeconds(Long.MAX_VALUE);
    UnaryOperator<CacheBuilder<Long, Row>> endless =
        it -> it.ttl(ever).staleIfError(ever).localTtl(ever).maxWait(ever).loadTimeout(ever);
    GuardedCache<Long, Row> a = fleet.on(Deployment.STANDALONE).rows(endless);
    a.get(1L);

    assertThat(a.lookup(1L).origin()).isEqualTo(Origin.LOCAL);
    assertThat(fleet.rows(endless).lookup(1L).origin()).isEqualTo(Origin.REDIS);
  }

  @Test
  void redisHasAQuarterOfASecondToReply() {
    RedisSettings redis = RedisSettings.of(Deployment.standaloneServer().uri());

    assertThat(redis.toConfig().timeoutMillis()).isEqualTo(250);
    assertRefused(() -> redis.timeout(ZERO), "timeout must be at least 1 ms, not PT0S");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://:hunter2@127.0.0.1",
        ":hunter2@127.0.0.1:6379",
        "redis://:hunter2 x@127.0.0.1",
        "redis://:hunter2%zz@127.0.0.1",
        "redis://:hunter2/x@127.0.0.1",
        "redis://:hunter2#x@127.0.0.1",
        "redis://:hunter2@127.0.0.1:port",
        "redis://:hunter2@127.0.0.1:99999",
        "redis://:hunter2@127.0.0.1/zero",
        "redis://:hunter2@",
        "redis-sentinel://:hunter2@127.0.0.1:26379"
      })
  void aMalformedUriIsRefusedWithoutItsPassword(String uri) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Seawall.builder().redis(uri))
        .withMessageContaining("redis://[[user]:password@]host")
        .withMessageNotContaining(PASSWORD)
        .withNoCause();
  }

  /** Prints all that a node has to say of a wrong password, a right one and a lost connection. */
  static final class Talkative {
    public static void main(String[] arguments) {
      int port = Integer.parseInt(arguments[0]);
      try (FaultProxy proxy = FaultProxy.to(port)) {
        String uri = "redis://:%s@127.0.0.1:" + proxy.port();
        catchThrowable(() -> ChildJvm.join(uri.formatted(PASSWORD + "3"), "shop"))
            .printStackTrace();
        try (Seawall node = ChildJvm.join(uri.formatted(PASSWORD), "shop")) {
          proxy.cut();
          eventually().until(() -> node.status().redis() == RedisState.DOWN);
          System.out.println(node.status());
        }
      }
    }
  }

  @Test
  void aPasswordAppearsInNoLogOrMessage() throws Exception {
    String port = String.valueOf(fleet.using(RedisServer.start("--requirepass", PASSWORD)).port());
    List<String> verbose =
        List.of(
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=info",
            "-Dorg.slf4j.simpleLogger.log.io.seawall=trace");

    try (ChildJvm child = new ChildJvm(ChildJvm.THIS_JAVA, verbose, Talkative.class, port)) {
      assertThat(child.finish())
          .contains("refused the credentials", "DOWN")
          .doesNotContain(PASSWORD);
    }
  }
}
