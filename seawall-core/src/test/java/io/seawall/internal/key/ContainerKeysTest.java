package io.seawall.internal.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.entry.CacheKey;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Collections, maps and entries of the application's classes, as keys. */
@SuppressWarnings("serial")
class ContainerKeysTest {
  private static final KeyCodec<Object> KEYS = new KeyCodec<>(new byte[0], Object.class, null);

  static final class Query extends LinkedHashMap<String, Object> {
    final int page;
    final long createdAt = System.nanoTime();

    Query(int page, String text) {
      this.page = page;
      put("q", text);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Query that && page == that.page && super.equals(other);
    }

    @Override
    public int hashCode() {
      return page + super.hashCode();
    }
  }

  static final class Ids extends ArrayList<Long> {
    final transient String tenant;

    Ids(int tenant) {
      super(List.of(1L));
      this.tenant = "t" + tenant;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Ids that && tenant.equals(that.tenant) && super.equals(other);
    }

    @Override
    public int hashCode() {
      return super.hashCode();
    }
  }

  /** Also equals a plain set. */
  static final class Roles extends HashSet<String> {
    final int realm;

    Roles(int realm) {
      super(List.of("admin"));
      this.realm = realm;
    }

    @Override
    public boolean equals(Object other) {
      return !(other instanceof Roles that && realm != that.realm) && super.equals(other);
    }

    @Override
    public int hashCode() {
      return super.hashCode();
    }
  }

  /** Holds its items in a field, and equals no list of another class. */
  static class Delegating extends AbstractList<Long> {
    final List<Long> items = List.of(1L);

    @Override
    public Long get(int index) {
      return items.get(index);
    }

    @Override
    public int size() {
      return items.size();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Delegating that && items.equals(that.items);
    }

    @Override
    public int hashCode() {
      return items.hashCode();
    }
  }

  static final class Slice extends Delegating {
    final int page;

    Slice(int page) {
      this.page = page;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Slice that && page == that.page && super.equals(other);
    }

    @Override
    public int hashCode() {
      return page;
    }
  }

  static final class Printed extends HashMap<String, Object> {
    final int page;

    Printed(int page) {
      this.page = page;
    }

    @Override
    public String toString() {
      return super.toString() + page;
    }
  }

  /** Its superclass cannot be cloned. */
  static final class Concurrent extends ConcurrentHashMap<String, Object> {
    final int page;

    Concurrent(int page) {
      this.page = page;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Concurrent that && page == that.page && super.equals(other);
    }

    @Override
    public int hashCode() {
      return page;
    }
  }

  static final class Bound extends AbstractMap.SimpleEntry<String, String> {
    final int page;

    Bound(int page) {
      super("a", "b");
      this.page = page;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Bound that && page == that.page && super.equals(other);
    }

    @Override
    public int hashCode() {
      return page;
    }
  }

  static final class Traced extends ArrayList<Long> {
    final long createdAt = System.nanoTime();
  }

  static Stream<IntFunction<Object>> keys() {
    return Stream.of(
        page -> new Query(page, "x"),
        text -> new Query(1, "x" + text),
        page -> List.of(new Query(page, "x")),
        Ids::new,
        Roles::new,
        Slice::new,
        Printed::new,
        Concurrent::new,
        Bound::new);
  }

  @ParameterizedTest
  @MethodSource("keys")
  void aFieldBesideTheItemsKeepsKeysApart(IntFunction<Object> key) {
    List<CacheKey> names = Stream.of(0, 1, 2).map(i -> KEYS.encode(key.apply(i))).toList();

    assertThat(names).doesNotHaveDuplicates();
    assertThat(Stream.of(0, 1, 2).map(i -> KEYS.encode(key.apply(i)))).isEqualTo(names);
  }

  @Test
  void theFormatIsPinned() {
    CacheKey name = KEYS.encode(new Query(2, "x"));

    assertThat(name.isCanonical()).isTrue();
    assertThat(new String(name.bytes(), UTF_8))
        .isEqualTo(
            "object:io.seawall.internal.key.ContainerKeysTest$Query"
                + "(0,i:2,object:map(set(object:entry(s:q,s:x))))");
    assertThat(KEYS.encode(new Query(0, "x"))).isNotEqualTo(KEYS.encode(Map.of("q", "x")));
  }

  @Test
  void aContainerThatIsOnlyItsItemsHasTheNameOfAPlainOne() {
    assertThat(KEYS.encode(new Traced())).isEqualTo(KEYS.encode(List.of()));
    assertThat(KEYS.encode(new Delegating())).isEqualTo(KEYS.encode(List.of(1L)));
  }
}
