package io.seawall.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.Seawall;
import io.seawall.TypeRef;
import io.seawall.testing.ChildJvm;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Uses that a node with default settings must survive in a JVM with a small heap. */
class SmallHeapTest {
  private static final int MIB = 1 << 20;

  @RegisterExtension final Fleet fleet = new Fleet();

  enum Use {
    THREE_CACHES_OF_SMALL_MAPS(64) {
      @Override
      void run(String uri, String namespace) {
        Seawall node = Seawall.builder().build();
        long before = usedHeap();
        var type = new TypeRef<List<Map<String, Integer>>>() {};
        for (String name : List.of("a", "b", "c")) {
          var cache = node.cache(name, Long.class, type).build(id -> smallMaps());
          LongStream.range(0, 700).forEach(id -> assertThat(cache.get(id)).hasSize(200));
        }
        double share = (double) (usedHeap() - before) / Runtime.getRuntime().maxMemory();
        // Values have seven eighths of a fifth.
        assertThat(share).isBetween(0.12, 0.23);
        node.close();
      }
    },
    A_VALUE_OF_A_THIRD_OF_THE_HEAP(96) {
      @Override
      void run(String uri, String namespace) {
        var cache =
            ChildJvm.join(uri, namespace)
                .cache("large", Long.class, byte[].class)
                .build(id -> new byte[32 * MIB]);
        for (int i = 0; i < 3; i++) {
          assertThat(cache.get(1L).length).isEqualTo(32 * MIB);
          cache.put(1L, new byte[32 * MIB]);
        }
      }
    };

    final int heapMib;

    Use(int heapMib) {
      this.heapMib = heapMib;
    }

    abstract void run(String uri, String namespace);

    public static void main(String[] args) {
      valueOf(args[0]).run(args[1], args[2]);
    }
  }

  @ParameterizedTest
  @EnumSource
  void survives(Use use) throws Exception {
    List<String> options =
        List.of("-Xmx" + use.heapMib + "m", "-XX:+UseG1GC", "-XX:+ExitOnOutOfMemoryError");
    String uri = Deployment.standaloneServer().uri();

    ChildJvm child =
        fleet.using(
            new ChildJvm(ChildJvm.THIS_JAVA, options, Use.class, use.name(), uri, fleet.namespace));

    assertThat(child.finish()).doesNotContain("OutOfMemoryError");
  }

  private static List<Map<String, Integer>> smallMaps() {
    List<Map<String, Integer>> maps = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      maps.add(new HashMap<>(Map.of("id", 1_000 + i, "qty", i)));
    }
    return maps;
  }

  private static long usedHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
