package io.seawall.memory;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.Seawall;
import io.seawall.TypeRef;
import io.seawall.lab.FaultProxy;
import io.seawall.testing.ChildJvm;
import io.seawall.testing.Deployment;
import io.seawall.testing.Fleet;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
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
          var cache = node.cache(name, Long.class, type).build(id -> smallMaps(200));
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
        Seawall node = ChildJvm.join(uri, namespace);
        var cache = node.cache("large", Long.class, byte[].class).build(id -> new byte[32 * MIB]);
        for (int i = 0; i < 3; i++) {
          assertThat(cache.get(1L).length).isEqualTo(32 * MIB);
          cache.put(1L, new byte[32 * MIB]);
        }
        // Its encoding has only 3 MiB.
        var maps = node.cache("maps", Long.class, Object.class).build(id -> smallMaps(160_000));
        assertThat(((List<?>) maps.get(1L)).size()).isEqualTo(160_000);
      }
    },
    A_LOOP_OF_LARGE_ASYNCHRONOUS_PUTS(96) {
      @Override
      void run(String uri, String namespace) {
        FaultProxy link = FaultProxy.to(URI.create(uri).getPort());
        var cache =
            ChildJvm.join(link.uri(), namespace)
                .cache("large", Long.class, byte[].class)
                .build(id -> new byte[0]);
        cache.put(300L, new byte[1]);
        link.holdReplies();
        var puts =
            LongStream.rangeClosed(1, 300)
                .mapToObj(id -> cache.putAsync(id, new byte[MIB]))
                .toList();
        link.release();
        puts.forEach(CompletableFuture::join);
        assertThat(cache.get(1L).length).isEqualTo(MIB);
        assertThat(cache.get(300L)).as("it was only invalidated").isEmpty();
        cache.putAsync(300L, new byte[MIB]).join();
        assertThat(cache.get(300L).length).isEqualTo(MIB);
      }
    },
    A_BULK_READ_WHOSE_ANSWER_IS_A_THIRD_OF_THE_HEAP(64) {
      @Override
      void run(String uri, String namespace) {
        var cache =
            Seawall.builder()
                .build()
                .cache("many", Long.class, Long.class)
                .build(ids -> ids.stream().collect(toMap(id -> id, id -> -id)), 1_000);
        assertThat(cache.getAll(Fleet.ids(1, 250_000)).size()).isEqualTo(250_000);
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

  private static List<Map<String, Integer>> smallMaps(int count) {
    List<Map<String, Integer>> maps = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      maps.add(new HashMap<>(Map.of("id", 1_000 + i, "qty", i)));
    }
    return maps;
  }

  private static long usedHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
