package io.seawall.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HeapSizeTest {
  private static final int SIZE = 100_000;

  private record Holder(Object content) {}

  private static long sizeOf(Object value) {
    return HeapSize.of(value, Long.MAX_VALUE);
  }

  @Test
  void findsDataBehindEachKindOfHolder() {
    byte[] data = new byte[SIZE];
    Runnable lambda = () -> data[0]++;

    assertThat(
            List.of(
                new Holder(data),
                new Object[] {data},
                Set.of(data),
                Map.of(1, data),
                Map.entry(1, data),
                new HashMap<>(Map.of(data, 1)) {},
                Collections.unmodifiableList(List.of(data)),
                Optional.of(data),
                new AtomicReference<>(data),
                lambda,
                "a".repeat(SIZE),
                "海".repeat(SIZE / 2),
                new long[SIZE / Long.BYTES]))
        .allSatisfy(value -> assertThat(sizeOf(value)).isBetween(SIZE + 16L, SIZE + 400L));
  }

  @Test
  void countsWhatIsReachedTwiceOnceAndEndsInACycle() {
    byte[] data = new byte[SIZE];
    List<Object> cycle = new ArrayList<>(List.of(data, data));
    cycle.add(new Holder(cycle));

    assertThat(sizeOf(cycle)).isBetween(SIZE + 16L, SIZE + 200L);
  }

  @Test
  void stopsSoonAfterTheLimit() {
    List<byte[]> large = Stream.generate(() -> new byte[1_000]).limit(100).toList();

    assertThat(HeapSize.of(large, 10_000)).isBetween(10_001L, 13_000L);
  }

  @Test
  void doesNotMakeALazyListLoad() {
    AtomicInteger loads = new AtomicInteger();
    List<Object> lazy =
        new AbstractList<>() {
          @Override
          public Object get(int index) {
            return loads.incrementAndGet();
          }

          @Override
          public int size() {
            return loads.incrementAndGet() > 1 ? 0 : 1;
          }
        };

    assertThat(sizeOf(lazy)).isPositive();
    assertThat(loads).hasValue(0);
  }
}
