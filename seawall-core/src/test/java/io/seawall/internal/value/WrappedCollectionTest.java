package io.seawall.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The JDK's wrappers around collections that have a lookup of their own. */
@SuppressWarnings("serial")
class WrappedCollectionTest {
  private final ValueSerializer<Object> values = Samples.anything();

  static final class CaselessMap<V> extends HashMap<String, V> {
    @Override
    public boolean containsKey(Object key) {
      return super.containsKey(key.toString().toLowerCase(Locale.ROOT));
    }
  }

  static final class CaselessList extends ArrayList<String> {
    @Override
    public boolean contains(Object item) {
      return super.contains(item.toString().toLowerCase(Locale.ROOT));
    }
  }

  static Stream<Object> wrappers() {
    Map<String, Integer> map = new CaselessMap<>();
    map.put("ab", 1);
    List<String> list = new CaselessList();
    list.add("ab");
    Collection<String> set = Collections.newSetFromMap(new CaselessMap<>());
    set.add("ab");
    return Stream.of(
        Collections.unmodifiableMap(map),
        Collections.synchronizedMap(map),
        Collections.checkedMap(map, String.class, Integer.class),
        Collections.unmodifiableMap(Collections.synchronizedMap(map)),
        Collections.unmodifiableList(list),
        Collections.synchronizedCollection(set),
        set);
  }

  @ParameterizedTest
  @MethodSource("wrappers")
  void theLookupSurvives(Object wrapper) {
    Object decoded = Samples.decode(Samples.anything(), values.roundTrip(wrapper).bytes());

    assertThat(
            decoded instanceof Map<?, ?> map
                ? map.containsKey("aB")
                : ((Collection<?>) decoded).contains("aB"))
        .isTrue();
    assertThatThrownBy(() -> values.copierOf(decoded, true)).isInstanceOf(CodecException.class);
    assertThatThrownBy(() -> values.copy(wrapper)).isInstanceOf(CodecException.class);
  }

  @Test
  void aWrappedIdentityMapKeepsEqualKeysApart() {
    Map<Object, Integer> map = new IdentityHashMap<>();
    map.put(new Samples.Sku(1, "a"), 1);
    map.put(new Samples.Sku(1, "a"), 2);

    assertThat((Map<?, ?>) values.roundTrip(Collections.unmodifiableMap(map)).decoded()).hasSize(2);
  }

  @Test
  void aWrapperWithTheJdksLookupIsStillStoredByItsItems() {
    for (List<?> list : List.of(new Samples.Page<>(), List.of(), List.of(1).subList(0, 0))) {
      assertThat(values.encode(Collections.unmodifiableList(list)))
          .isEqualTo(values.encode(Collections.unmodifiableList(new ArrayList<>())));
    }
  }
}
