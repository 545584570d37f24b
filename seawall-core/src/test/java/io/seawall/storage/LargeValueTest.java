package io.seawall.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.RedisSettings;
import io.seawall.lab.RedisServer;
import io.seawall.spi.IntegratedCache;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Large values are staged and compressed, and callers notice neither. */
class LargeValueTest {
  private static final String TEXT =
      IntStream.range(0, 400)
          .mapToObj(id -> "{\"id\":" + id + ",\"state\":\"in stock\"}")
          .collect(Collectors.joining());
  private static final byte[] RANDOM = new byte[60_000];

  static {
    new Random(1).nextBytes(RANDOM);
  }

  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);
  private volatile byte[] row = RANDOM;

  private GuardedCache<Long, byte[]> files() {
    return fleet
        .node()
        .cache("files", Long.class, byte[].class)
        .localSize(0)
        .jitter(0)
        .build(id -> row);
  }

  @ParameterizedTest
  @EnumSource(names = {"STANDALONE", "CLUSTER", "PROXY", "LIKE_TAIR"})
  void theyAreLoadedAndPut(Deployment deployment) {
    fleet.on(deployment);
    GuardedCache<Long, byte[]> files = files();

    files.get(1L);
    assertThat(files.put(2L, RANDOM)).isTrue();
    files.put(3L, TEXT.getBytes(UTF_8));
    // These share their commands.
    List<byte[]> many =
        IntStream.range(0, 20).mapToObj(i -> Arrays.copyOf(RANDOM, 10_000 + i)).toList();
    IntStream.range(0, 20)
        .mapToObj(i -> files.putAsync(10L + i, many.get(i)))
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(files.getAll(Fleet.ids(10, 29)).values()).containsExactlyElementsOf(many);

    assertThat(Stream.of(1L, 2L, 3L).map(id -> files.peek(id).value()))
        .containsExactly(RANDOM, RANDOM, TEXT.getBytes(UTF_8));
  }

  @Test
  void textTakesUnderHalfItsSizeAndASmallerSuccessorReplacesIt() {
    GuardedCache<Long, byte[]> files = files();
    row = TEXT.getBytes(UTF_8);
    files.get(1L);
    assertThat((Long) Deployment.standaloneServer().call("STRLEN", fleet.namespace + ":files:1"))
        .isLessThan(row.length / 2);

    row = new byte[] {1};
    fleet.skip(Duration.ofMinutes(31));
    files.get(1L);

    assertThat(files.peek(1L).value()).containsExactly(1);
  }

  @Test
  void nothingIsCompressedBesideANodeOfTheFirstRelease() {
    RedisServer server = Deployment.standaloneServer();
    server.call("ZADD", fleet.namespace + ":#nodes", System.currentTimeMillis() + 2_000, "5eed");

    files().put(1L, TEXT.getBytes(UTF_8));

    assertThat((Long) server.call("STRLEN", fleet.namespace + ":files:1"))
        .isGreaterThan(TEXT.length());
  }

  @Test
  void aRefusedPutLeavesNothingBehindAndAnAclWithoutRenameChangesNothing() {
    RedisServer server = fleet.using(RedisServer.start());
    fleet.on(() -> RedisSettings.of(server.uri()).timeout(Fleet.PATIENT));
    var files = (IntegratedCache<Long, byte[]>) files();
    files().put(1L, RANDOM);
    assertThat(server.commandCounts()).containsKey("rename");

    files.putLasting(1L, RANDOM, () -> Duration.ofSeconds(4));
    assertThat(files.peek(1L)).isNull();
    assertThat((List<?>) server.call("KEYS", "*staged*")).isEmpty();

    server.call("ACL", "SETUSER", "default", "-rename");
    assertThat(files.put(2L, RANDOM)).isTrue();
    assertThat(files.peek(2L).value()).isEqualTo(RANDOM);
  }
}
