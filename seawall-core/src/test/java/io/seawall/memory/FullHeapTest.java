package io.seawall.memory;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.DefaultClientResources;
import io.seawall.GuardedCache;
import io.seawall.NodeStatus.RedisState;
import io.seawall.Origin;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.spi.IntegratedCache;
import io.seawall.testing.CallbackThreads;
import io.seawall.testing.ChildJvm;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Outages;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Other code fills a busy node's heap for a second, and then lets go. */
class FullHeapTest {
  @RegisterExtension final Fleet fleet = new Fleet();
  private final String uri = Deployment.standaloneServer().uri();

  @ParameterizedTest
  @CsvSource({"-XX:+UseG1GC, own", "-XX:+UseSerialGC, shared"})
  void theNodeRecovers(String collector, String ioThreads) throws Exception {
    ChildJvm child = start(Child.class, List.of(collector), ioThreads);

    assertThat(child.finish()).contains("Recovered after");
  }

  /** The writer lives on, so only it can end the intent. A framework may lose that call too. */
  @Test
  void aCommitReachesTheFleetThoughTheErrorStruckBeforeItsInvalidation() throws Exception {
    AtomicLong version = new AtomicLong();
    Seawall reader = fleet.using(ChildJvm.join(uri, fleet.namespace));
    var rows =
        Outages.lasting(reader.cache("rows", Long.class, Row.class))
            .build(id -> new Row(id, version.get()));
    rows.getAll(List.of(1L, 2L));
    version.set(1);

    start(StruckWriter.class, List.of()).awaitLine("struck");

    eventually()
        .untilAsserted(
            () ->
                assertThat(rows.getAll(List.of(1L, 2L)).values())
                    .containsExactly(new Row(1, 1), new Row(2, 1)));
  }

  /** The error can leave a pool that runs no task. Here its threads are blocked for good. */
  @ParameterizedTest
  @ValueSource(strings = {"earlier calls end", "later calls succeed"})
  void asynchronousCallsDoNotHangBehindAStuckPool(String check) throws Exception {
    ChildJvm child = start(StuckPool.class, List.of(), check);

    assertThat(child.finish()).contains("Checked");
  }

  /** The log was not read while the heap was full, and a new Redis client can take a second. */
  @Test
  void localEntriesAreDistrustedBeforeTheRedisClientRestarts() throws Exception {
    ChildJvm child = start(SlowRestart.class, List.of());

    assertThat(child.finish()).contains("Checked");
  }

  /** Starts a JVM with a small heap. Its first two arguments are the URI and the namespace. */
  private ChildJvm start(Class<?> main, List<String> options, String... more) throws IOException {
    return fleet.using(
        new ChildJvm(
            ChildJvm.THIS_JAVA,
            Stream.concat(Stream.of("-Xmx48m"), options.stream()).toList(),
            main,
            Stream.concat(Stream.of(uri, fleet.namespace), Stream.of(more))
                .toArray(String[]::new)));
  }

  static final class SlowRestart {
    public static void main(String[] args) throws InterruptedException {
      CountDownLatch restarting = new CountDownLatch(1);
      ClientResources real = DefaultClientResources.create();
      InvocationHandler stallsRestart =
          (proxy, method, arguments) -> {
            if (StackWalker.getInstance()
                .walk(
                    frames -> frames.anyMatch(frame -> frame.getMethodName().equals("restart")))) {
              restarting.countDown();
              new CountDownLatch(1).await();
            }
            return method.invoke(real, arguments);
          };
      var resources =
          (ClientResources)
              Proxy.newProxyInstance(
                  ClientResources.class.getClassLoader(),
                  new Class<?>[] {ClientResources.class},
                  stallsRestart);
      Seawall node =
          Seawall.builder()
              .redis(RedisSettings.of(args[0]).resources(resources))
              .namespace(args[1])
              .build();
      GuardedCache<Long, Row> rows = Child.rows(node);
      eventually().until(() -> rows.lookup(0L).origin() == Origin.LOCAL);

      runOutOfHeap();
      restarting.await();

      assertThat(rows.lookup(0L).origin()).isNotEqualTo(Origin.LOCAL);
      System.out.println("Checked");
      Runtime.getRuntime().halt(0);
    }
  }

  private static void runOutOfHeap() {
    assertThatThrownBy(() -> Arrays.fill(new long[10_000_000], 1))
        .isInstanceOf(OutOfMemoryError.class);
  }

  static final class StuckPool {
    public static void main(String[] args) {
      GuardedCache<Long, Object> cache =
          ChildJvm.join(args[0], args[1])
              .cache("rows", Long.class, Object.class)
              .build(id -> "row");
      CallbackThreads.occupy(cache);
      List<Future<?>> earlier =
          List.of(
              cache.getAsync(1L),
              cache.putAsync(2L, "row"),
              cache.invalidateAsync(3L),
              cache.clearAsync());

      runOutOfHeap();

      if (args[2].equals("earlier calls end")) {
        eventually().untilAsserted(() -> assertThat(earlier).allMatch(Future::isDone));
      } else {
        eventually().until(earlier.get(0)::isDone);
        assertThat(cache.getAsync(4L)).succeedsWithin(Duration.ofSeconds(10)).isEqualTo("row");
      }
      System.out.println("Checked");
    }
  }

  static final class StruckWriter {
    public static void main(String[] args) throws IOException {
      var rows =
          (IntegratedCache<Long, Row>)
              ChildJvm.join(args[0], args[1])
                  .cache("rows", Long.class, Row.class)
                  .build(id -> null);
      rows.intend(List.of(1L)).recorded().join();
      try {
        rows.write(2L, () -> new long[10_000_000]);
      } catch (OutOfMemoryError expected) {
        System.out.println("struck");
      }
      System.in.read();
    }
  }

  /** Prints how long the recovery took, or ends with what is still broken. */
  static final class Child {
    private static final int KEYS = 200;
    private static final AtomicLongArray VERSIONS = new AtomicLongArray(KEYS);
    private static volatile Object[] ballast;
    private static volatile boolean stopping;

    public static void main(String[] args) {
      RedisSettings redis = RedisSettings.of(args[0]);
      if (args[2].equals("shared")) {
        redis.resources(DefaultClientResources.create());
      }
      Seawall node = Seawall.builder().redis(redis).namespace(args[1]).build();
      GuardedCache<Long, Row> rows = rows(node);
      List<Thread> callers = new ArrayList<>();
      for (int i = 0; i < 2; i++) {
        callers.add(repeat(rows::get));
        callers.add(repeat(id -> rows.getAsync(id).join()));
        callers.add(repeat(id -> rows.getAll(Fleet.ids(id / 2, id / 2 + 5))));
        callers.add(repeat(id -> write(rows, id)));
      }
      eventually().until(() -> rows.stats().redisHits() > 100 && rows.stats().writes() > 100);

      fillHeapForASecond();
      long releasedAt = System.nanoTime();
      stopping = true;

      Seawall peer = ChildJvm.join(args[0], args[1]);
      GuardedCache<Long, Row> theirs = rows(peer);
      eventually()
          .pollInterval(Duration.ofMillis(50))
          .ignoreExceptions()
          .untilAsserted(
              () -> {
                assertThat(callers).as("hung callers").noneMatch(Thread::isAlive);
                assertThat(node.status().redis()).isEqualTo(RedisState.UP);
                assertThat(node.status().logLag()).isLessThan(Duration.ofMillis(300));
                assertThat(node.status().sources()).allMatch(source -> source.running() == 0);
                assertThat(rows.stats().flights()).as("flights").isZero();
                assertCurrent(rows);
                assertCurrent(theirs);
              });
      assertFollows(rows, theirs);
      assertFollows(theirs, rows);
      System.out.printf("Recovered after %d ms%n", (System.nanoTime() - releasedAt) / 1_000_000);
    }

    /** Half of the keys fit in the local tier, and nothing heals with time. */
    private static GuardedCache<Long, Row> rows(Seawall node) {
      return Outages.lasting(node.cache("rows", Long.class, Row.class))
          .localSize(KEYS / 2)
          .build(id -> new Row(id, VERSIONS.get(id.intValue())));
    }

    private static void assertCurrent(GuardedCache<Long, Row> rows) {
      for (int id = 0; id < KEYS; id++) {
        assertThat(rows.get((long) id)).isEqualTo(new Row(id, VERSIONS.get(id)));
      }
    }

    private static void assertFollows(
        GuardedCache<Long, Row> reader, GuardedCache<Long, Row> writer) {
      eventually().until(() -> reader.lookup(0L).origin() == Origin.LOCAL);
      write(writer, 0);
      eventually().until(() -> reader.get(0L).version() == VERSIONS.get(0));
    }

    /** An invalidation that throws is repeated, as its caller would have to. */
    private static void write(GuardedCache<Long, Row> rows, long id) {
      VERSIONS.incrementAndGet((int) id);
      while (true) {
        try {
          rows.invalidate(id);
          return;
        } catch (RuntimeException | OutOfMemoryError expected) {
          LockSupport.parkNanos(1_000_000);
        }
      }
    }

    private static Thread repeat(LongConsumer call) {
      Thread thread =
          new Thread(
              () -> {
                while (!stopping) {
                  try {
                    call.accept(ThreadLocalRandom.current().nextInt(KEYS));
                  } catch (RuntimeException | OutOfMemoryError expected) {
                    // Any call may fail while the heap is full.
                  }
                  LockSupport.parkNanos(500_000);
                }
              });
      thread.setDaemon(true);
      thread.start();
      return thread;
    }

    private static void fillHeapForASecond() {
      long fullAt = 0;
      for (int size = 1 << 16; fullAt == 0 || System.nanoTime() - fullAt < 1_000_000_000; ) {
        try {
          Object[] link = new Object[size];
          link[0] = ballast;
          ballast = link;
        } catch (OutOfMemoryError full) {
          fullAt = fullAt == 0 && size == 1 ? System.nanoTime() : fullAt;
          size = Math.max(1, size / 16);
        }
      }
      ballast = null;
    }
  }
}
