package io.seawall.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.seawall.CacheBuilder;
import io.seawall.FilterStats;
import io.seawall.KeyEncoder;
import io.seawall.RedisSettings;
import io.seawall.lab.FaultProxy;
import io.seawall.lab.RedisServer;
import io.seawall.spring.CompositeKey;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class InvalidateCommandTest {
  @AutoClose private final RedisServer redis = RedisServer.start();
  @AutoClose private Shop shop = new Shop(RedisSettings.of(redis.uri()));
  private final StringWriter acks = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void argumentsInvalidateTheirKeysAndNoOthers() {
    shop.changeRows(42L, -7L, 42, "42");

    Run run = Run.of(command("--key-type=long", "42", "-7"));

    assertThat(run.exitCode()).as("%s", run).isZero();
    assertThat(run.err()).contains("invalidated in 'products': 2");
    shop.awaitNew(42L, -7L);
    assertThat(shop.products.getAll(List.of(42, "42")).values()).containsOnly("old");
  }

  @Test
  void aChosenLineClearsTheCache() {
    shop.changeRows(1L, 2L);

    Run run = Run.withInput("1\nTRUNCATE\n", command("--key-type=long", "--clear-on=TRUNCATE"));

    assertThat(run.exitCode()).as("%s", run).isZero();
    shop.awaitNew(1L, 2L);
  }

  @Test
  void badLinesAreNamedAndTheGoodOnesGoThrough() {
    shop.changeRows(1L, 2L, 3L, 4L);
    String input = "ï»¿1\r\n\r\nid\r\n 2 \n" + "9".repeat(100_000) + "\n3\rcafé\n\"4\"";

    Run run = Run.with(Map.of(), input.getBytes(ISO_8859_1), command("--key-type=long"));

    assertThat(run.exitCode()).isEqualTo(3);
    assertThat(run.err())
        .doesNotContain("line 1", "line 2", "line 4", "line 6", "line 8")
        .containsSubsequence("line 3, 'id'", "like 42", "line 5", "over 4096", "line 7", "UTF-8");
    shop.awaitNew(1L, 2L, 3L, 4L);
  }

  @Test
  void itReachesAKeyOfSeveralSpringArguments() {
    Object key = new CompositeKey("args", List.of(7L, "a, 商品"));
    shop.changeRows(key);

    assertThat(Run.withInput("7\ta, 商品\n", command("--key-type=args:long,string")).exitCode())
        .isZero();
    shop.awaitNew(key);
  }

  @Test
  void itReachesAKeyFromAnEncoder() {
    restartShop(
        cache -> cache.keyEncoder(KeyEncoder.ofKeyAlone(id -> ("acme/" + id).getBytes(UTF_8))));
    shop.changeRows(7L);

    assertThat(Run.of(command("--key-type=encoded", "acme/7")).exitCode()).isZero();
    shop.awaitNew(7L);
  }

  @Test
  void insertsReachTheFilterOfAnotherNode() {
    restartShop(cache -> cache.filter(10_000, () -> Stream.of(0L)));
    await().until(() -> shop.products.filterStats().state() == FilterStats.State.READY);
    List<Long> ids = LongStream.rangeClosed(1, 200).boxed().toList();
    ids.forEach(id -> shop.rows.put(id, "new"));
    shop.changeRows(0L);

    assertThat(Run.withInput(lines(200) + "\n0", command("--key-type=long")).exitCode()).isZero();

    // The log is read in order. A filter lets only 20 keys a second through that it lacks.
    shop.awaitNew(0L);
    assertThat(shop.products.getAll(ids)).hasSize(200);
    assertThat(shop.products.filterStats())
        .extracting(FilterStats::state, FilterStats::letThrough, FilterStats::scans)
        .containsExactly(FilterStats.State.READY, 0L, 1L);
  }

  @Test
  void clearDropsEveryKey() {
    shop.changeRows(1L, "a");

    assertThat(Run.of(command("--clear")).exitCode()).isZero();
    shop.awaitNew(1L, "a");
  }

  @Test
  void aFloodGoesInBatches() {
    shop.changeRows(1L, 5_000L);

    Run run = Run.withInput(lines(5_000), command("--key-type=long", "--ack"));

    assertThat(run.exitCode()).isZero();
    assertThat(run.out().lines()).hasSizeBetween(5, 500).endsWith("5000");
    shop.awaitNew(1L, 5_000L);
  }

  @Test
  void anOpenPipeIsFollowedThroughAnOutage() throws Exception {
    shop.changeRows(1L, 2L);
    Pipe pipe = Pipe.open();
    try (FaultProxy link = FaultProxy.to(redis.port())) {
      CompletableFuture<Integer> exit = follow(pipe, link, "--wait=60");
      write(pipe, "1\r\n");
      shop.awaitNew(1L);
      await().until(() -> acks.toString().equals("1\n"));

      link.cut();
      int dialled = link.connectionsAccepted();
      write(pipe, "2\n");
      await().until(() -> link.connectionsAccepted() > dialled + 2);
      assertThat(acks).hasToString("1\n");
      link.restore();
      shop.awaitNew(2L);

      pipe.sink().close();
      assertThat(exit.get()).isZero();
      assertThat(acks).hasToString("1\n2\n");
    }
  }

  @Test
  void aKeyThatTheOtherNodesWereNotToldOfIsAFailure() throws Exception {
    Pipe pipe = Pipe.open();
    try (FaultProxy link = FaultProxy.to(redis.port())) {
      CompletableFuture<Integer> exit = follow(pipe, link, "--wait=1");
      write(pipe, "1\n");
      await().until(() -> acks.toString().equals("1\n"));

      // Entries are strings, so only the change log is refused.
      redis.call("ACL", "SETUSER", "default", "-hset", "-hmset");
      write(pipe, "2\n");

      assertThat(exit.get()).isEqualTo(1);
      assertThat(acks).hasToString("1\n");
      assertThat(err.toString()).contains("not acknowledged line 2 and later", "'products': 1");
    } finally {
      redis.call("ACL", "SETUSER", "default", "+@all");
      pipe.sink().close();
    }
  }

  @Test
  void aMisspeltNamespaceOrCacheIsPointedOut() {
    await().until(() -> Run.of(command("--clear")).err().lines().count() == 1);

    assertThat(Run.of(command("--namespace=shpo", "--clear")).err()).contains("check --namespace");
    assertThat(Run.of("invalidate", "--redis", redis.uri(), "--cache=product", "--clear").err())
        .contains("only [products]", "check --cache");
  }

  private void restartShop(Consumer<CacheBuilder<Object, String>> settings) {
    shop.close();
    shop = new Shop(RedisSettings.of(redis.uri()), settings);
  }

  private CompletableFuture<Integer> follow(Pipe pipe, FaultProxy link, String wait) {
    return CompletableFuture.supplyAsync(
        () ->
            Main.run(
                Map.of("SEAWALL_REDIS", link.uri()),
                Channels.newInputStream(pipe.source()),
                new PrintWriter(acks),
                new PrintWriter(err),
                "invalidate",
                "--cache=products",
                "--key-type=long",
                "--ack",
                wait),
        task -> new Thread(task).start());
  }

  private String[] command(String... more) {
    return Stream.concat(
            Stream.of("invalidate", "--redis", redis.uri(), "--cache=products"), Stream.of(more))
        .toArray(String[]::new);
  }

  private static void write(Pipe pipe, String text) throws IOException {
    pipe.sink().write(ByteBuffer.wrap(text.getBytes(UTF_8)));
  }

  private static String lines(long count) {
    return LongStream.rangeClosed(1, count).mapToObj(Long::toString).collect(joining("\n"));
  }
}
