package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableSet;
import io.seawall.spring.Catalog.Query;
import io.seawall.spring.Catalog.Size;
import io.seawall.spring.data.PlainKey;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.springframework.cache.interceptor.SimpleKey;
import org.springframework.data.domain.PageRequest;
import org.springframework.data.domain.Pageable;
import org.springframework.data.domain.Sort;
import org.springframework.util.LinkedCaseInsensitiveMap;
import org.springframework.util.LinkedMultiValueMap;

class KeysTest extends TwoNodes {
  /** An entry, as the pairs of Commons Lang are. */
  record Pair(String getKey, Object getValue) implements Map.Entry<String, Object> {
    @Override
    public Object setValue(Object value) {
      throw new UnsupportedOperationException();
    }
  }

  private static List<Object> unequalKeys() {
    return List.of(
        1,
        1L,
        "1",
        "a,b",
        List.of("a", "b"),
        Set.of("a", "b"),
        new SimpleKey("a", "b"),
        new SimpleKey("a, b", "c"),
        new SimpleKey("a", "b, c"),
        new SimpleKey("a", null),
        new SimpleKey("a", "null"),
        new int[] {1, 2},
        new long[] {1, 2},
        new byte[] {1, 2},
        Map.of("a", "b"),
        Map.of("b", "a"),
        Optional.of("a"),
        Optional.empty(),
        Locale.CHINA,
        Locale.TAIWAN,
        String.class,
        LocalDate.of(2020, 1, 1),
        new BigDecimal("1.0"),
        PageRequest.of(0, 10),
        PageRequest.of(1, 10),
        PageRequest.of(0, 10, Sort.by("a")),
        PageRequest.of(0, 10, Sort.by("a").descending()),
        Pageable.unpaged(),
        new Catalog.Item(1, "a"),
        new Catalog.Reply<>(PageRequest.of(0, 10)),
        new Query("a"),
        new Query("b"));
  }

  /** The method changes a Query that it is given, so this also shows which state is the key. */
  @Test
  void unequalKeysStayApartAndEqualKeysMeet() {
    List<String> onA = unequalKeys().stream().map(a::byAnything).toList();

    assertThat(onA).doesNotHaveDuplicates();
    assertThat(unequalKeys()).map(b::byAnything).isEqualTo(onA);
  }

  @Test
  void theBytesAreTheSameOnEveryVersionOfSpring() {
    a.text("x", "y", Size.LARGE);
    a.page("pinned", PageRequest.of(2, 10, Sort.by("name")));
    a.byAnything(new Query("pinned"));

    String key = "record:io.seawall.spring.CompositeKey";
    assertThat(Apps.REDIS.text("SCAN", 0, "COUNT", 100_000))
        .contains(key + "(s:args,list(s:x,s:y,enum:io.seawall.spring.Catalog$Size.LARGE))")
        .contains(
            key
                + "(s:args,list(s:pinned,"
                + key
                + "(s:page,list(20,i:10,"
                + key
                + "(s:sort,list(list(s:name,s:ASC,bool:false,s:NATIVE)))))))")
        .contains(key + "(s:io.seawall.spring.Catalog$Query,list(list(),s:pinned))");
  }

  @Test
  void aLibrarysCollectionHasTheNameOfAPlainOne() {
    Map<String, List<String>> map = Map.of("a", List.of("b"));
    Map<String, List<String>> caseless = new LinkedCaseInsensitiveMap<>();
    caseless.putAll(map);

    assertThat(List.of(caseless, new LinkedMultiValueMap<>(map), ImmutableMap.copyOf(map)))
        .allMatch(key -> plain(key).equals(plain(map)));
    assertThat(List.of(ImmutableList.of(1, 2), ImmutableMultiset.of(1, 2)))
        .allMatch(key -> plain(key).equals(plain(List.of(1, 2))));
    assertThat(plain(ImmutableSet.of(1, 2))).isEqualTo(plain(Set.of(1, 2)));
  }

  @Test
  void aPairIsNamedByItsFieldsAsInReleasedNodes() {
    Object pair = new Pair("a", List.of(1));

    assertThat(plain(pair).value())
        .isEqualTo(new CompositeKey(pair.getClass().getName(), List.of("a", List.of(1))));
  }

  private static PlainKey plain(Object key) {
    return PlainKey.of(key, "a test");
  }

  @Test
  void readsAndEvictionsAgreeOnSeveralArguments() {
    a.text("p", "q", Size.SMALL);
    a.joined("p", "q", "r");
    SOURCE.version = "v2";

    a.evictText("p", "q", Size.SMALL);
    a.evictJoined("p", "q", "r");

    assertThat(a.text("p", "q", Size.SMALL)).endsWith("v2");
    assertThat(a.joined("p", "q", "r")).isEqualTo("v2");
    assertThat(Apps.guarded(APP_A, "texts").peek(CompositeKey.ofArguments("p", "q", Size.SMALL)))
        .isNotNull();
  }

  @Test
  void anObjectWithoutEqualsMeetsOnlyItself() {
    for (Supplier<Object> keys : List.<Supplier<Object>>of(Object::new, Thread::new)) {
      Object key = keys.get();
      String first = a.byAnything(key);

      assertThat(a.byAnything(key)).isEqualTo(first);
      assertThat(List.of(a.byAnything(keys.get()))).doesNotContain(first);
    }
  }

  @Test
  void aKeyThatCannotBeNamedRunsUncachedAndTheLogNamesTheMethod() {
    List<Object> cyclic = new ArrayList<>();
    cyclic.add(cyclic);

    String log =
        Apps.logOf(
            () -> {
              for (Object key : List.of(cyclic, "k".repeat(3_000_000))) {
                assertThat(a.byAnything(key)).isNotEqualTo(a.byAnything(key));
              }
            });

    assertThat(log).containsOnlyOnce("Catalog.byAnything");
  }

  @Test
  void aKeyBeyondCoresUsualLimitIsCached() {
    String key = "红".repeat(2_000_000);

    assertThat(a.byAnything(key)).isEqualTo(b.byAnything(key));
  }
}
