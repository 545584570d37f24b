package io.seawall.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ValueComparisonTest {
  /** Has no equals. */
  static final class Bean {
    final int price;
    final List<Object> links = new ArrayList<>();
    transient Object session = new Object();

    Bean(int price) {
      this.price = price;
    }
  }

  record Box(Object content) {}

  record Stamped(int price, long loadedAt) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Stamped stamped && stamped.price == price;
    }

    @Override
    public int hashCode() {
      return price;
    }
  }

  static Stream<IntFunction<Object>> shapes() {
    return Stream.of(
        price -> "row " + price,
        Bean::new,
        price -> new Box(new int[] {price}),
        price -> new Box(new Bean[] {null, new Bean(price)}),
        price -> Optional.of(new Bean(price)),
        price -> Map.entry("key", new Bean(price)),
        price -> Map.of(new Bean(0), List.of(new Bean(price)), new Bean(7), List.of()),
        price -> Set.of(new Bean(price), new Bean(8), new Bean(9)),
        price -> Arrays.asList(new StringBuilder("no equals"), Thread.State.values()[price]),
        price -> new Stamped(price, System.nanoTime()),
        price -> price == 1 ? null : new Bean(1),
        price -> {
          Bean parent = new Bean(0);
          Bean child = new Bean(price);
          parent.links.add(child);
          child.links.add(parent);
          return parent;
        });
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void onlyOtherContentDiffers(IntFunction<Object> shape) {
    assertThat(ValueComparison.differ(shape.apply(1), shape.apply(1))).isFalse();
    assertThat(ValueComparison.differ(shape.apply(1), shape.apply(2))).isTrue();
  }

  @Test
  void orderIsContentOnlyInAList() {
    List<Bean> beans = List.of(new Bean(1), new Bean(2));
    List<Bean> reversed = List.of(new Bean(2), new Bean(1));

    assertThat(ValueComparison.differ(beans, reversed)).isTrue();
    assertThat(ValueComparison.differ(new LinkedHashSet<>(beans), new LinkedHashSet<>(reversed)))
        .isFalse();
    assertThat(ValueComparison.differ(byPrice(beans), byPrice(reversed))).isFalse();
  }

  @Test
  void valuesThatAreTooLargeOrTooDeepToCompareDoNotDiffer() {
    List<Bean> many = IntStream.range(0, 5_000).mapToObj(Bean::new).toList();
    List<Bean> reversed = IntStream.range(0, 5_000).mapToObj(i -> new Bean(4_999 - i)).toList();
    assertThat(ValueComparison.differ(byPrice(many), byPrice(reversed))).isFalse();

    IntFunction<Object> deep =
        depth -> Stream.<Object>iterate(0, Box::new).skip(depth).findFirst().orElseThrow();
    assertThat(ValueComparison.differ(deep.apply(100_000), deep.apply(100_000))).isFalse();
  }

  private static Map<Integer, Bean> byPrice(List<Bean> beans) {
    Map<Integer, Bean> map = new LinkedHashMap<>();
    beans.forEach(bean -> map.put(bean.price, bean));
    return map;
  }
}
