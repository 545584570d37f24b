package io.seawall.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.Lookup;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.FaultProxy;
import io.seawall.testing.ChildJvm;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Outages;
import io.seawall.testing.Table;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A process that is stopped while the others write, and finds requests waiting when it wakes. */
class PausedNodeTest {
  @RegisterExtension final Fleet fleet = new Fleet().on(Deployment.STANDALONE);

  @Test
  void itsFirstAnswersFollowTheWritesThatItMissed() throws Exception {
    FaultProxy link = fleet.using(FaultProxy.to(Deployment.standaloneServer().port()));
    ChildJvm child =
        fleet.using(
            new ChildJvm(ChildJvm.THIS_JAVA, List.of(), Child.class, link.uri(), fleet.namespace));
    Seawall writer = fleet.node();
    child.awaitLine("ready");

    child.signal("STOP");
    cache(writer, "invalidated", () -> 2L).invalidate(1L);
    cache(writer, "cleared", () -> 2L).clear();
    cache(writer, "filtered", () -> 2L).invalidateAll(Fleet.ids(101, 200));
    fleet.awaitLog();
    // So the requests are sure to run before the log's reply is there.
    link.delay(Duration.ofMillis(50));
    child.send("read");
    // Only real time passes for a stopped process.
    Thread.sleep(1_100);
    child.signal("CONT");

    assertThat(child.finish().lines())
        .contains("invalidated 2", "cleared 2", "expired 2", "hidden rows 0", "untouched LOCAL");
  }

  private static GuardedCache<Long, Row> cache(Seawall node, String name, Supplier<Long> version) {
    return Outages.lasting(node.cache(name, Long.class, Row.class))
        .build(id -> new Row(id, version.get()));
  }

  /**
   * Caches version 1 of a row, and reads it again on a line of input. By then there is version 2.
   */
  static final class Child {
    public static void main(String[] args) throws IOException {
      AtomicLong version = new AtomicLong(1);
      try (Seawall node = ChildJvm.join(args[0], args[1]);
          Seawall alone = Seawall.builder().build()) {
        var invalidated = cache(node, "invalidated", version::get);
        var cleared = cache(node, "cleared", version::get);
        var untouched = cache(node, "untouched", version::get);
        var expired =
            alone
                .cache("expired", Long.class, Row.class)
                .ttl(Duration.ofMillis(500))
                .build(id -> new Row(id, version.get()));
        var filtered =
            Table.filtering(
                node.cache("filtered", Long.class, Row.class)
                    .sourceLag(Duration.ZERO)
                    .filter(1_000, () -> LongStream.rangeClosed(1, 100).boxed())
                    .build(ids -> Map.of(), 100));
        CompletableFuture<Void> woken = new CompletableFuture<>();
        List<CompletableFuture<?>> requests = new ArrayList<>();
        for (Supplier<String> request :
            List.<Supplier<String>>of(
                () -> "expired " + expired.get(1L).version(),
                () -> "invalidated " + invalidated.get(1L).version(),
                () -> "cleared " + cleared.get(1L).version(),
                () -> "untouched " + untouched.lookup(1L).origin(),
                () -> "hidden rows " + rejected(filtered))) {
          requests.add(
              woken.thenRunAsync(
                  () -> System.out.println(request.get()), task -> new Thread(task).start()));
        }
        List.of(invalidated, cleared, untouched, expired).forEach(cache -> cache.get(1L));
        version.set(2);
        System.out.println("ready");
        new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
        woken.complete(null);
        requests.forEach(CompletableFuture::join);
      }
    }

    private static long rejected(GuardedCache<Long, Row> cache) {
      return cache.lookupAll(Fleet.ids(101, 200)).values().stream()
          .filter(Lookup::rejected)
          .count();
    }
  }
}
