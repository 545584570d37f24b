package io.seawall.storage;

import static io.seawall.testing.Fleet.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import io.seawall.NodeStatus;
import io.seawall.Origin;
import io.seawall.RedisSettings;
import io.seawall.Row;
import io.seawall.Seawall;
import io.seawall.lab.RedisServer;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import io.seawall.testing.Outages;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Faults that take a process of their own. */
class OtherJvmTest {
  private static final long HOUR = Duration.ofHours(1).toMillis();

  @RegisterExtension final Fleet fleet = new Fleet();
  private final RedisServer server = Deployment.standaloneServer();
  private Process child;
  private BufferedReader answers;

  @BeforeEach
  void connect() {
    fleet.on(Deployment.STANDALONE);
  }

  @Test
  void anotherNodeTakesOverTheLeaseOfOneThatWasKilled() throws Exception {
    GuardedCache<Long, Row> rows = fleet.rows();
    start();
    assertThat(ask(Child.HANGS)).isEqualTo("loading");
    Future<Row> waiter = fleet.start(() -> rows.get(Child.HANGS));
    fleet.awaitWaiters(1);
    assertThat(fleet.database.queries()).isZero();

    child.destroyForcibly();

    assertThat(waiter.get()).isEqualTo(new Row(Child.HANGS, 1));
    assertThat(fleet.database.queries()).isOne();
  }

  @Test
  void aNodeWhoseClockIsHoursAheadSharesEntriesAndTheirDeadlines() throws Exception {
    Seawall node = fleet.node();
    GuardedCache<Long, Row> rows = fleet.rows(node, Outages::redisOnly);
    rows.get(1L);
    long itsTime = start("faketime", "-m", "-f", "+5h");
    assertThat(Math.round((double) (itsTime - System.currentTimeMillis()) / HOUR)).isEqualTo(5);

    assertThat(ask(1)).isEqualTo("REDIS");
    assertThat(ask(2)).isEqualTo("SOURCE");
    eventually().until(() -> node.status().nodes() == 2);

    // The default ttl is 30 minutes, of which the last six are for refreshing.
    fleet.skip(Duration.ofMinutes(20));
    assertThat(rows.lookup(2L).origin()).isEqualTo(Origin.REDIS);
    fleet.skip(Duration.ofMinutes(11));
    assertThat(rows.lookup(2L).origin()).isEqualTo(Origin.SOURCE);
  }

  /** Returns the time on the child's wall clock. */
  private long start(String... wrapper) throws IOException {
    List<String> command = new ArrayList<>(List.of(wrapper));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(Child.class.getName(), server.uri(), fleet.namespace));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    // The JVM's timed waits return at once unless its monotonic clock is shifted too.
    builder.environment().put("FAKETIME_DONT_FAKE_MONOTONIC", "0");
    builder.environment().put("FAKETIME_FORCE_MONOTONIC_FIX", "0");
    child = builder.start();
    fleet.using(child.getOutputStream());
    answers = child.inputReader(UTF_8);
    return Long.parseLong(answers.readLine());
  }

  private String ask(long id) throws IOException {
    new PrintStream(child.getOutputStream(), true, UTF_8).println(id);
    return answers.readLine();
  }

  /** A node that looks up each id on its input, says where it found it, and ends with the input. */
  static final class Child {
    static final long HANGS = 7;

    public static void main(String[] args) {
      BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      RedisSettings redis = RedisSettings.of(args[0]).timeout(Fleet.PATIENT);
      try (Seawall node = Seawall.builder().redis(redis).namespace(args[1]).build()) {
        GuardedCache<Long, Row> rows =
            node.cache("rows", Long.class, Row.class)
                .jitter(0)
                .build(
                    id -> {
                      if (id == HANGS) {
                        System.out.println("loading");
                        input.readLine();
                      }
                      return new Row(id, 1);
                    });
        Outages.await(NodeStatus.RedisState.UP, node);
        System.out.println(System.currentTimeMillis());
        input.lines().forEach(id -> System.out.println(rows.lookup(Long.valueOf(id)).origin()));
      }
    }
  }
}
