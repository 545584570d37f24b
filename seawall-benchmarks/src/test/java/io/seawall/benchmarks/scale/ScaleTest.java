package io.seawall.benchmarks.scale;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.GuardedCache;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScaleTest {
  private static final Effort EFFORT = Effort.QUICK;

  @Test
  void linearCostMeetsTheTargetAndQuadraticCostMissesIt() {
    Section linear = new Section("Linear");
    new Growth("items", 100, costs -> costs.memory("Heap", 8L * costs.size)).addTo(linear, EFFORT);
    assertThat(linear.met()).isTrue();
    assertThat(linear.markdown()).contains("| Heap, bytes | 8 | 8 | 1 |");

    Section quadratic = new Section("Quadratic");
    new Growth("items", 100, costs -> costs.memory("Heap", (long) costs.size * costs.size))
        .addTo(quadratic, EFFORT);
    assertThat(quadratic.met()).isFalse();
    assertThat(quadratic.markdown()).contains("| 10 | at most 1.25 | **missed** |");
  }

  @Test
  void percentilesAreFiguresThatWereMeasured() {
    Samples samples = new Samples();
    IntStream.range(0, 200).forEach(i -> samples.add(200 - i));
    assertThat(samples.percentile(99)).isEqualTo(198);
    assertThat(samples.spread()).isEqualTo("100 (1 to 200)");
  }

  @Test
  void anUnwrittenCopyShowsThatItsNodeLostTrackOfTheLog() {
    try (Nodes nodes = new Nodes()) {
      GuardedCache<String, String> cache = Nodes.cache(nodes.start(), "rows").build(Nodes::value);
      cache.get("canary");
      assertThat(Follower.isLocal(cache, "canary")).isTrue();

      // To the node, this is a log that was trimmed past it.
      nodes.redis.call("HMSET", "scale:#log", "tail", 9, "head", 9, "9", "a later record");
      nodes.redis.call("HDEL", "scale:#log", "0");
      Nodes.await("the copy is distrusted", () -> !Follower.isLocal(cache, "canary"));
    }
  }
}
