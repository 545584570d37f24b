package io.seawall.memory;

import static io.seawall.testing.Fleet.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.seawall.GuardedCache;
import io.seawall.NodeStatus.RedisState;
import io.seawall.Seawall;
import io.seawall.lab.RedisServer;
import io.seawall.testing.ChildJvm;
import io.seawall.testing.Fleet;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A failure may come from a full heap, where a static initializer would fail for good. */
class EarlyInitializationTest {
  @RegisterExtension final Fleet fleet = new Fleet();

  @Test
  void failuresRunNoStaticInitializerOfSeawallOrOfNumberFormatting() throws Exception {
    RedisServer redis = fleet.using(RedisServer.start());
    List<String> logInitializers = List.of("-Xlog:class+init=info");
    ChildJvm child =
        fleet.using(new ChildJvm(ChildJvm.THIS_JAVA, logInitializers, Child.class, redis.uri()));
    child.awaitLine("healthy");

    redis.kill();
    child.send("fail");

    List<String> initialized =
        child.finish().lines().filter(line -> line.matches(".*Initializing '[^']*' .*")).toList();
    assertThat(initialized).anyMatch(line -> line.contains("$LateFailure"));
    assertThat(initialized)
        .filteredOn(line -> line.matches(".*'(io/seawall/(?!memory)|sun/util/|org/slf4j/).*"))
        .isEmpty();
  }

  /** Shows that the JVM's log names the classes which are initialized late. */
  static final class LateFailure {
    static final RuntimeException INSTANCE = new IllegalStateException("No such table");
  }

  static final class Child {
    public static void main(String[] args) throws IOException {
      Seawall node = ChildJvm.join(args[0], "early");
      GuardedCache<Long, Long> rows = node.cache("rows", Long.class, Long.class).build(Child::load);
      rows.get(1L);
      rows.invalidate(1L);
      node.monitor().node();
      System.out.println("healthy");
      System.in.read();

      eventually().until(() -> node.status().redis() == RedisState.DOWN);
      rows.invalidate(1L);
      rows.get(1L);
      assertThat(catchThrowable(() -> rows.get(-1L))).isNotNull();
      eventually().until(() -> !node.monitor().node().alerts().isEmpty());
    }

    private static Long load(Long id) {
      if (id < 0) {
        throw LateFailure.INSTANCE;
      }
      return id;
    }
  }
}
