package io.seawall.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.io.Output;
import io.seawall.internal.value.Samples.Box;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.Timeout.ThreadMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A few bytes that pass the checksum cannot buy gigabytes of memory or years of work. */
@Timeout(value = 60, threadMode = ThreadMode.SEPARATE_THREAD)
class ForgedValueTest {
  private final ValueSerializer<Object> anything = Samples.anything();

  static Stream<Class<?>> elements() {
    return Stream.of(
        boolean.class,
        byte.class,
        char.class,
        short.class,
        int.class,
        long.class,
        float.class,
        double.class,
        Object.class,
        String.class,
        int[].class,
        Samples.Sku.class);
  }

  @ParameterizedTest
  @MethodSource("elements")
  void noArrayIsLongerThanItsBytes(Class<?> element) {
    byte[] empty = anything.encode(Array.newInstance(element, 0));
    Output forged = new Output(256);
    forged.writeBytes(empty, 0, empty.length - 1);
    forged.writeVarInt(Integer.MAX_VALUE, true);

    assertThatThrownBy(() -> Samples.decode(anything, forged.toBytes()))
        .hasMessageContaining("claim more elements");
  }

  @Test
  void arraysThatFillTheirBytesAreRead() {
    for (Object array : List.of(new boolean[1000], new Object[1000], new boolean[30][30])) {
      assertThat(Samples.roundTrip(anything, array)).isEqualTo(array);
    }
  }

  static Stream<Function<Object, Object>> hashingContainers() {
    return Stream.of(
        key -> new HashSet<>(Collections.singleton(key)),
        key -> new HashMap<>(Collections.singletonMap(key, 1)),
        key -> Set.of(key, 1, 2),
        key -> Map.of(key, 1, 2, 3));
  }

  @ParameterizedTest
  @MethodSource("hashingContainers")
  void aKeyThatContainsItselfIsRefused(Function<Object, Object> container) {
    List<Object> key = new ArrayList<>();
    Object value = container.apply(key);
    key.add(key);

    assertRefused(value);
  }

  @Test
  void keysThatContainTheirSetAreRefused() {
    List<List<Object>> keys = List.of(new ArrayList<>(List.of(1)), new ArrayList<>(List.of(2)));
    Set<Object> value = new HashSet<>(keys);
    keys.forEach(key -> key.add(value));

    assertRefused(value);
  }

  @Test
  void aKeyThatDoublesAtEveryLevelIsRefused() {
    List<Object> key = new ArrayList<>();
    Set<Object> value = new HashSet<>(Collections.singleton(key));
    key.add(doubling());

    assertRefused(value);
  }

  @Test
  void aKeyThatGrowsAfterItsSetWasReadIsRefused() {
    List<Object> key = new ArrayList<>();
    key.addAll(Arrays.asList(new HashSet<>(Collections.singleton(key)), doubling()));

    assertRefused(key);
  }

  @Test
  void sharedPartsThatNothingHashesAreRead() {
    Map<Object, Object> value = new HashMap<>();
    value.put("itself", value);
    value.put("doubling", doubling());

    assertThat(((Map<?, ?>) Samples.roundTrip(anything, value)).size()).isEqualTo(2);
  }

  private static Object doubling() {
    Object level = 1;
    for (int i = 0; i < 60; i++) {
      level = List.of(new Box<>(level), Optional.of(level));
    }
    return level;
  }

  private void assertRefused(Object value) {
    byte[] bytes = anything.encode(value);

    assertThat(bytes).hasSizeLessThan(2_000);
    assertThatThrownBy(() -> Samples.decode(anything, bytes))
        .isInstanceOf(CodecException.class)
        .hasMessageContaining("Use simpler keys");
  }
}
