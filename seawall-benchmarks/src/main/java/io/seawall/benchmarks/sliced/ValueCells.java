package io.seawall.benchmarks.sliced;

import static io.seawall.benchmarks.report.Metric.REDIS_MEMORY;
import static io.seawall.benchmarks.sliced.Entrant.PEERS;
import static io.seawall.benchmarks.sliced.Entrant.SEAWALL;

import io.seawall.benchmarks.report.Target;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Large values, and the room that an entry takes in Redis. */
public final class ValueCells {
  private static final Target MEMORY = Target.of("Memory", SEAWALL, REDIS_MEMORY).against(PEERS);

  private ValueCells() {}

  public static List<Cell> all() {
    return Stream.of(
            large("10 KB", Size.TEN_KB, 64),
            large("60 KB", Size.SIXTY_KB, 8),
            large("1 MB", Size.ONE_MB, 8),
            List.of(
                memory("small", "the usual value", Size.USUAL).targets(MEMORY),
                memory("prose", "12 KB of prose", Size.PROSE).targets(MEMORY.atMost(0.5)),
                memory("json", "12 KB of JSON", Size.JSON).targets(MEMORY.atMost(0.5))))
        .flatMap(List::stream)
        .toList();
  }

  private static List<Cell> large(String shown, Size size, int threads) {
    String name = shown.replace(" ", "").toLowerCase(Locale.ROOT);
    return List.of(
        Cell.of("put-text-" + name, "put of %s of text".formatted(shown), Task.PUT)
            .size(size)
            .threads(threads)
            .atLeast(1.5),
        Cell.of(
                "put-random-" + name,
                "put of %s of random bytes".formatted(shown),
                Task.putBytes(size))
            .size(size)
            .threads(threads)
            .atLeast(0.9),
        Cell.of("hit-text-" + name, "Redis hit of %s of text".formatted(shown), Task.HIT)
            .size(size)
            .threads(threads)
            .atTheFloor());
  }

  private static Cell.Builder memory(String name, String shown, Size size) {
    return Cell.of("memory-" + name, "Redis memory for " + shown, Task.STORE)
        .size(size)
        .columns(REDIS_MEMORY);
  }
}
