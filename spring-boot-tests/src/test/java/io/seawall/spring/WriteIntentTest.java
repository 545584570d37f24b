package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.cache.Cache;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.CachePut;
import org.springframework.context.ConfigurableApplicationContext;
import reactor.core.publisher.Mono;

/** What a writer that dies after its commit leaves behind. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WriteIntentTest {
  static class Writes {
    @CacheEvict("prices")
    public CompletableFuture<Void> later(long id, CompletableFuture<Void> change) {
      return change;
    }

    @CacheEvict(cacheNames = "prices", key = "#id")
    public Mono<Void> reactive(long id, Mono<Void> change) {
      return change;
    }

    @CachePut(cacheNames = "prices", key = "#row.toString().substring(1)")
    public String insert(StringBuilder row) {
      return row.append("#new").toString();
    }
  }

  private final String[] fleet = Apps.fleet("seawall.defaults.source-lag=0");
  private final ConfigurableApplicationContext app =
      Apps.builder(fleet).sources(Apps.Small.class, DyingWriter.class, Writes.class).run();
  private final DyingWriter.Prices prices = app.getBean(DyingWriter.Prices.class);
  private final Writes writes = app.getBean(Writes.class);
  private final Cache cache = Apps.cache(app, "prices");

  @AfterAll
  void close() {
    app.close();
  }

  @Test
  void anotherNodeEvictsForEveryKindOfMethodAndTransaction(@TempDir Path directory)
      throws Exception {
    DyingWriter.WRITTEN.forEach(prices::find);
    DyingWriter.SPARED.forEach(prices::find);
    prices.list(1);
    prices.tagged(1);
    assertThat(Apps.cache(app, "tagged").get(1L)).isNotNull();

    Path log = directory.resolve("writer.log");
    List<String> command =
        new ArrayList<>(
            List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                DyingWriter.class.getName()));
    command.addAll(List.of(fleet));
    Process writer =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertThat(writer.waitFor(2, TimeUnit.MINUTES)).isTrue();
      assertThat(writer.exitValue()).as(Files.readString(log)).isEqualTo(DyingWriter.EXIT_CODE);
    } finally {
      writer.destroyForcibly();
    }

    await()
        .atMost(Apps.PATIENCE)
        .untilAsserted(
            () ->
                assertThat(DyingWriter.WRITTEN).filteredOn(id -> cache.get(id) != null).isEmpty());
    Apps.until(() -> Apps.cache(app, "tagged").get(1L) == null);
    Apps.until(() -> Apps.cache(app, "lists").get(1L) == null && openIntents() == 0);
    assertThat(DyingWriter.SPARED).allMatch(id -> cache.get(id) != null);
  }

  @Test
  void anIntentEndsWithItsFutureEvenIfTheCallerHasCancelled() {
    var change = new CompletableFuture<Void>();
    writes.later(31, change).cancel(false);
    assertThat(openIntents()).isOne();
    change.completeExceptionally(new IllegalStateException());
    Apps.until(() -> openIntents() == 0);
  }

  @Test
  void aCancelledSubscriptionEvictsAndAFailedOneDoesNot() {
    prices.find(32);
    writes.reactive(32, Mono.error(new IllegalStateException())).onErrorComplete().block();
    Apps.until(() -> openIntents() == 0);
    assertThat(cache.get(32L)).isNotNull();

    writes.reactive(32, Mono.never()).subscribe().dispose();
    Apps.until(() -> cache.get(32L) == null && openIntents() == 0);
  }

  @Test
  void aKeyThatTheMethodHasYetToSetIsNoError() {
    writes.insert(new StringBuilder());
    assertThat(cache.get("new", String.class)).isEqualTo("#new");
  }

  private long openIntents() {
    return (Long)
        Apps.REDIS.call(
            "ZCARD", app.getEnvironment().getProperty("seawall.namespace") + ":#intents");
  }
}
