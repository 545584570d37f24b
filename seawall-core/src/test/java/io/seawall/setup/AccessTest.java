package io.seawall.setup;

import static io.seawall.NodeStatus.RedisState.DOWN;
import static io.seawall.testing.Fleet.eventually;
import static io.seawall.testing.Outages.awaitHitInRedis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCredentials;
import io.lettuce.core.SslOptions;
import io.lettuce.core.resource.ClientResources;
import io.seawall.NodeStatus;
import io.seawall.RedisSettings;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.PrivateCa;
import io.seawall.lab.RedisCluster;
import io.seawall.lab.RedisServer;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Outages;
import io.seawall.testing.Tour;
import io.seawall.testing.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Users, rights, TLS, and the other settings of a connection. */
class AccessTest {
  @AutoClose private static final PrivateCa CA = PrivateCa.create();
  private static final String PASSWORD = "s3cret";

  @RegisterExtension final Fleet fleet = new Fleet();

  /** A busy machine can spend all of the time that build() waits on loading Lettuce's classes. */
  @BeforeAll
  static void connectOnce() {
    try (Seawall node = Seawall.builder().redis(Deployment.STANDALONE.settings()).build()) {
      Outages.await(NodeStatus.RedisState.UP, node);
    }
  }

  private static String documentedAcl() throws IOException {
    String docs = Files.readString(Path.of("../docs/redis.md"));
    int start = docs.indexOf("ACL SETUSER");
    return docs.substring(start, docs.indexOf("```", start));
  }

  /** Runs the command that the docs give, for this test's namespace. */
  private void addDocumentedUser(RedisServer server, String moreRules) throws IOException {
    String command =
        documentedAcl().replace("seawall:*", fleet.namespace + ":*").replace("PASSWORD", PASSWORD);
    server.call((Object[]) (command + moreRules).strip().split("\\s+"));
  }

  private static String as(String credentials, String uri) {
    return uri.replace("://", "://" + credentials + "@");
  }

  private static RedisSettings asDocumentedUser(RedisServer server) {
    return RedisSettings.of(as("cache:" + PASSWORD, server.uri())).timeout(Fleet.PATIENT);
  }

  private static SslOptions trustingTheCa() {
    return SslOptions.builder().trustManager(CA.caFile().toFile()).build();
  }

  private void assertRefused(RedisSettings settings) {
    assertThatIllegalStateException()
        .isThrownBy(() -> fleet.startNode(it -> it.redis(settings.timeout(Fleet.PATIENT))))
        .withMessageContaining("Redis refused the credentials")
        .withMessageNotContaining(PASSWORD)
        .withNoCause();
  }

  @Test
  void theDocumentedAclIsEnough() throws Exception {
    RedisServer server = fleet.using(RedisServer.start("--requirepass", "admin"));
    addDocumentedUser(server, "");
    fleet.on(() -> asDocumentedUser(server));

    Tour.take(fleet);
    Seawall node = fleet.node();

    eventually().until(() -> node.status().subscribed());
    assertThat(server.text("ACL", "LOG")).isEmpty();
  }

  /** Some commands run too seldom for a tour to meet them. */
  @Test
  void theDocumentedAclAllowsEveryCommandInEveryScript() throws IOException {
    StringBuilder lua = new StringBuilder();
    try (Stream<Path> files = Files.walk(Path.of("src/main/resources"))) {
      for (Path script : files.filter(file -> file.toString().endsWith(".lua")).toList()) {
        lua.append(Files.readString(script));
      }
    }

    Stream<String> needed =
        Pattern.compile("redis\\.p?call\\('(\\w+)'")
            .matcher(lua)
            .results()
            .map(call -> "+" + call.group(1).toLowerCase(Locale.ROOT));

    assertThat(needed).isNotEmpty().isSubsetOf(documentedAcl().split("\\s+"));
  }

  @Test
  void worksWithoutInfoOrChannelsAndDoesNotKeepReconnecting() throws Exception {
    RedisServer server = fleet.using(RedisServer.start());
    addDocumentedUser(server, "-info -cluster -subscribe -publish resetchannels");
    fleet.on(() -> asDocumentedUser(server));

    Tour.take(fleet);

    eventually()
        .until(
            () ->
                server
                    .text("CLIENT", "LIST")
                    .lines()
                    .filter(it -> it.matches(".* age=[1-9].*user=cache.*"))
                    .count(),
            n -> n == 2);
    assertThat(fleet.node().status().subscribed()).isFalse();
  }

  @Test
  void aClusterWithTlsAndTheDocumentedAcl() throws Exception {
    RedisCluster cluster = fleet.using(RedisCluster.startTls(CA));
    for (RedisServer server : cluster.servers()) {
      addDocumentedUser(server, "");
    }
    fleet.on(() -> asDocumentedUser(cluster.servers().get(0)).ssl(trustingTheCa()));

    Tour.take(fleet);

    assertThat(cluster.servers()).allMatch(server -> server.text("ACL", "LOG").isEmpty());
  }

  /** The members announce IP addresses. Without the name, the same certificate is refused. */
  @Test
  void aClustersCertificateMayNameOnlyTheHostInTheUri() {
    PrivateCa ca = fleet.using(PrivateCa.naming("DNS:localhost"));
    RedisServer server =
        fleet.using(
            RedisServer.startTls(
                ca, "--cluster-enabled", "yes", "--cluster-announce-ip", "127.0.0.1"));
    server.call("CLUSTER", "ADDSLOTSRANGE", 0, 16_383);
    SslOptions trust = SslOptions.builder().trustManager(ca.caFile().toFile()).build();
    fleet.on(
        () ->
            RedisSettings.of("rediss://localhost:" + server.port())
                .timeout(Fleet.PATIENT)
                .ssl(trust));
    awaitHitInRedis(fleet.rows(Outages::redisOnly), 1);

    Seawall unnamed = fleet.startNode(it -> it.redis(RedisSettings.of(server.uri()).ssl(trust)));

    eventually()
        .untilAsserted(
            () ->
                assertThat(unnamed.status().lastRedisTrouble())
                    .contains("No subject alternative names"));
  }

  @Test
  void tlsNeedsTheServersAuthority() {
    RedisServer server = fleet.using(RedisServer.startTls(CA));
    fleet.on(() -> RedisSettings.of(server.uri()).timeout(Fleet.PATIENT).ssl(trustingTheCa()));
    awaitHitInRedis(fleet.rows(Outages::redisOnly), 1);

    Seawall stranger = fleet.startNode(it -> it.redis(server.uri()));

    eventually()
        .untilAsserted(
            () -> assertThat(stranger.status().lastRedisTrouble()).contains("certification path"));
    assertThat(stranger.status().redis()).isEqualTo(DOWN);
  }

  @Test
  void refusedCredentialsFailTheBuild() throws Exception {
    RedisServer server = fleet.using(RedisServer.start("--requirepass", "admin"));
    RedisServer open = fleet.using(RedisServer.start());
    FaultProxy dead = fleet.using(FaultProxy.to(server.port()));
    dead.cut();

    assertRefused(RedisSettings.of(server.uri()));
    assertRefused(RedisSettings.of(as(":" + PASSWORD, server.uri())));
    assertRefused(RedisSettings.of(as(":" + PASSWORD, open.uri())));
    assertRefused(RedisSettings.of(as(":" + PASSWORD, dead.uri()), server.uri()));
    assertRefused(asDocumentedUser(server));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-evalsha", "resetkeys", "-getrange", "-hget"})
  void anAclThatCannotWorkFailsTheBuild(String rule) throws Exception {
    RedisServer server = fleet.using(RedisServer.start());
    addDocumentedUser(server, rule);

    assertRefused(asDocumentedUser(server));
  }

  @Test
  void credentialsRotateWithoutARestart() throws Exception {
    RedisServer server = fleet.using(RedisServer.start("--requirepass", "admin"));
    addDocumentedUser(server, "");
    AtomicReference<String> password = new AtomicReference<>(PASSWORD);
    fleet.on(
        () ->
            RedisSettings.of(server.uri())
                .timeout(Fleet.PATIENT)
                .credentials(() -> RedisCredentials.just("cache", password.get())));
    Traffic traffic = new Traffic(fleet);

    server.call("ACL", "SETUSER", "cache", "resetpass", ">next");
    server.call("CLIENT", "KILL", "USER", "cache");
    traffic.awaitState(DOWN);
    traffic.flow();
    password.set("next");

    traffic.assertRecovers();
  }

  @Test
  void sentinelsHaveCredentialsOfTheirOwn() {
    RedisServer server = fleet.using(RedisServer.start("--requirepass", PASSWORD));
    RedisServer sentinel = fleet.using(RedisServer.start("--sentinel"));
    sentinel.call("SENTINEL", "MONITOR", "main", "127.0.0.1", server.port(), 2);
    sentinel.call(
        "ACL",
        "SETUSER",
        "watcher",
        "on",
        ">watch",
        "+sentinel|master",
        "+sentinel|get-master-addr-by-name");
    sentinel.call("ACL", "SETUSER", "default", "off");
    String uri = "redis-sentinel://:" + PASSWORD + "@127.0.0.1:" + sentinel.port() + "#main";

    assertRefused(RedisSettings.of(uri));
    fleet.on(
        () ->
            RedisSettings.of(uri)
                .sentinelCredentials(() -> RedisCredentials.just("watcher", "watch")));
    awaitHitInRedis(fleet.rows(Outages::redisOnly), 1);
  }

  @Test
  void theUriChoosesTheDatabase() {
    RedisServer server = fleet.using(RedisServer.start());
    fleet.on(() -> RedisSettings.of(server.uri() + "/3"));

    awaitHitInRedis(fleet.rows(Outages::redisOnly), 1);

    assertThat(server.info("keyspace")).containsOnlyKeys("db3");
  }

  @Test
  void theApplicationsResourcesOutliveTheNode() {
    RedisServer server = fleet.using(RedisServer.start());
    ClientResources resources = ClientResources.create();
    fleet.using(resources::shutdown);
    RedisClient client = fleet.using(RedisClient.create(resources, server.uri()));
    var own = client.connect().sync();
    Seawall node = fleet.node(it -> it.redis(RedisSettings.of(server.uri()).resources(resources)));
    awaitHitInRedis(fleet.rows(node, Outages::redisOnly), 1);

    fleet.close(node);

    // The application's connection, and the one that asks.
    eventually().until(() -> server.info("clients").get("connected_clients"), "2"::equals);
    assertThat(own.ping()).isEqualTo("PONG");
    assertThat(client.connect().sync().ping()).isEqualTo("PONG");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "localhost:6379",
        "http://:s3cret@localhost",
        "redis://:s3cret@",
        "redis://:s3cret@localhost:port",
        "redis://:s3cret@localhost:99999",
        "redis://:s3cret@localhost/first",
        "redis://:s3cret word@localhost",
        "redis://user:s3cret#word@localhost",
        "redis-sentinel://:s3cret@localhost:26379"
      })
  void aMalformedUriIsRefusedWithoutBeingRepeated(String uri) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RedisSettings.of(uri))
        .withMessageContaining("malformed")
        .withMessageNotContaining(PASSWORD)
        .withNoCause();
  }
}
