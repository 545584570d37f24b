package io.seawall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.RedisSettings;
import io.seawall.lab.PrivateCa;
import io.seawall.lab.RedisCluster;
import io.seawall.lab.RedisServer;
import io.seawall.lab.RestrictedEndpoint;
import io.seawall.lab.SentinelGroup;
import io.seawall.lab.Service;
import io.seawall.lab.ShardingProxy;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The doctor and invalidate, on what is not one plain server. */
class TopologiesTest {
  @Test
  void onCluster() {
    try (RedisCluster cluster = RedisCluster.start()) {
      String seed = cluster.seedUris().get(0);
      invalidates(RedisSettings.of(seed), "--redis=" + seed);
      List<RedisServer> primaries = cluster.primaries();
      RedisServer last = primaries.get(2);
      last.call(
          "CONFIG", "SET", "cluster-require-full-coverage", "yes", "cluster-node-timeout", 15_000);
      last.call("ACL", "SETUSER", "default", "-asking");

      Run run = Run.of("doctor", "--redis", seed);

      assertThat(run.exitCode()).isEqualTo(1);
      assertThat(run.out().split("Primary ")).hasSize(4);
      assertThat(run.out())
          .containsSubsequence(
              ":" + primaries.get(0).port(),
              "ok         cluster-node-timeout",
              ":" + last.port(),
              "warning    cluster-require-full-coverage",
              "warning    cluster-node-timeout: 15000",
              "without +asking");

      last.kill();
      assertThat(Run.of("doctor", "--redis", last.uri(), "--redis", primaries.get(0).uri()).out())
          .containsSubsequence("Seed ", "refused", ":" + last.port(), "problem    connection");
    }
  }

  @Test
  void behindSentinel() {
    try (SentinelGroup group = SentinelGroup.start()) {
      invalidates(RedisSettings.of(group.uri()), "--redis=" + group.uri());
      RedisServer sentinel = group.sentinels().get(0);

      assertThat(Run.of("doctor", "--redis", group.uri()).out())
          .containsSubsequence(
              "lists all 3",
              "down-after-milliseconds",
              "Primary 127.0.0.1:" + group.primary().port(),
              "replicas: 2 online",
              "Fix: CONFIG SET min-replicas-to-write 1");
      assertThat(Run.of("doctor", "--redis", group.uri() + "x").err()).contains("after the #");
      assertThat(Run.of("doctor", "--redis", sentinel.uri()).err()).contains("redis-sentinel://");
      assertThat(Run.of("doctor", "--redis", group.replicas().get(0).uri()).out())
          .contains("this is a replica");

      sentinel.call("ACL", "SETUSER", "ops", "on", ">hunter2", "+@all");
      sentinel.call("ACL", "SETUSER", "default", "off");
      String alone = sentinel.uri().replace("redis:", "redis-sentinel:") + "#" + SentinelGroup.NAME;
      assertThat(Run.of("doctor", "--redis", alone).err()).contains("--sentinel-password");
      String[] signedIn = {
        "--redis=" + alone, "--sentinel-user=ops", "--sentinel-password=hunter2"
      };
      assertThat(Run.of(with("doctor", signedIn)).out()).contains("lists 1 of 3");
      assertThat(Run.of(with("invalidate --cache=a --clear", signedIn)).exitCode()).isZero();
    }
  }

  @Test
  void behindAProxy() {
    try (ShardingProxy proxy = ShardingProxy.start()) {
      String[] options = {"--redis=" + proxy.uri()};
      invalidates(RedisSettings.of(proxy.uri()), options);
      proxy.shards().get(1).call("ACL", "SETUSER", "default", "-hdel");

      Run run = Run.of(with("doctor", options));

      assertThat(run.exitCode()).as("%s", run).isEqualTo(1);
      proxy.shards().forEach(shard -> assertThat(run.out()).contains("on port " + shard.port()));
      assertThat(run.out()).contains("without +hdel", "passes on no CONFIG", "Problems: 1.");
      assertThat(Run.of(with("doctor --behind-proxy", options)).out()).contains("without +hdel");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ENTERPRISE, 'reads by MGET, scripts without [INFO]'",
    "TAIR, 'reads by script, scripts without [PUBLISH]'"
  })
  void aRoundTripShowsWhatAnEndpointAllows(Service service, String allowed) {
    try (RestrictedEndpoint endpoint = service.start()) {
      Run run = Run.of("doctor", "--round-trip", "--redis", endpoint.uri());

      assertThat(run.out())
          .as("%s", run)
          .containsSubsequence(
              "Shard behind the proxy",
              allowed,
              "ok         load",
              "ok         invalidate",
              "ok         clear",
              "Problems: 0");
      for (RedisServer shard : endpoint.shards().primaries()) {
        assertThat(shard.text("KEYS", "*").lines())
            .allMatch(key -> !shard.call("PTTL", key).equals(-1L));
      }
    }
  }

  @Test
  void withAPrivateCa() {
    try (PrivateCa ca = PrivateCa.create();
        RedisServer redis = RedisServer.startTls(ca)) {
      for (String command : List.of("doctor", "invalidate --cache=a --clear")) {
        String uri = "--redis=" + redis.uri();
        assertThat(Run.of(with(command, uri)).err()).contains("--ca FILE");
        assertThat(Run.of(with(command, uri, "--ca=" + ca.caFile())).exitCode()).isIn(0, 3);
      }
    }
  }

  private static void invalidates(RedisSettings redis, String... options) {
    Object[] ids = LongStream.range(0, 20).boxed().toArray();
    try (Shop shop = new Shop(redis)) {
      shop.changeRows(ids);
      String input = String.join("\n", Stream.of(ids).map(Object::toString).toList());

      Run run = Run.withInput(input, with("invalidate --cache=products --key-type=long", options));

      assertThat(run.exitCode()).as("%s", run).isZero();
      shop.awaitNew(ids);
    }
  }

  private static String[] with(String command, String... options) {
    return Stream.concat(Stream.of(command.split(" ")), Stream.of(options)).toArray(String[]::new);
  }
}
