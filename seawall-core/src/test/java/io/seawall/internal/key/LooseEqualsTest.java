package io.seawall.internal.key;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.internal.entry.CacheKey;
import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Keys whose equals compares something derived from a field, or whose fields are closed. */
class LooseEqualsTest {
  private static final KeyCodec<Object> KEYS = new KeyCodec<>(new byte[0], Object.class, null);

  /** The constant hash lets a stored key be found after its list has changed. */
  record Tags(List<String> tags) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Tags that && Set.copyOf(tags).equals(Set.copyOf(that.tags));
    }

    @Override
    public int hashCode() {
      return 1;
    }
  }

  static final class Ids {
    final long[] ids;

    Ids(long... ids) {
      this.ids = ids;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Ids that && Arrays.equals(sorted(), that.sorted());
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(sorted());
    }

    private long[] sorted() {
      return Arrays.stream(ids).sorted().toArray();
    }
  }

  record Day(LocalDateTime time) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Day that && time.toLocalDate().equals(that.time.toLocalDate());
    }

    @Override
    public int hashCode() {
      return time.toLocalDate().hashCode();
    }
  }

  record Sorted(List<String> tags) {
    Sorted {
      tags = tags.stream().sorted().toList();
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Sorted that && tags.equals(that.tags);
    }

    @Override
    public int hashCode() {
      return tags.hashCode();
    }
  }

  @Test
  void anIgnoredOrderIsFoundFromOneKey() {
    assertThat(KEYS.encode(new Tags(List.of("x", "y"))).isCanonical()).isFalse();
    assertThat(KEYS.encode(new Ids(1, 2, 1)).isCanonical()).isFalse();
    assertThat(KEYS.encode(new Ids(2, 1, 1))).isEqualTo(KEYS.encode(new Ids(1, 2, 1)));
  }

  @Test
  void anOrderThatTheConstructorFixesIsCanonical() {
    assertThat(KEYS.encode(new Sorted(List.of("b", "a"))).isCanonical()).isTrue();
  }

  @Test
  void keysWithTheSameDerivedValueMeet() {
    LocalDateTime noon = LocalDateTime.of(2020, 1, 1, 12, 0);
    CacheKey first = KEYS.encode(new Day(noon));

    assertThat(KEYS.encode(new Day(noon.plusHours(1)))).isEqualTo(first);
    assertThat(KEYS.encode(new Day(noon.plusDays(1)))).isNotEqualTo(first);
    assertThat(first.isCanonical()).isFalse();
  }

  @Test
  void aKeyThatChangesLaterDoesNotLendItsOldName() {
    List<String> tags = new ArrayList<>(List.of("a", "b"));
    CacheKey before = KEYS.encode(new Tags(tags));

    tags.set(0, "c");

    assertThat(KEYS.encode(new Tags(List.of("b", "c")))).isNotEqualTo(before);
  }

  @Test
  void aClosedKeyDoesNotKeepItsClassLoaderAlive() {
    WeakReference<ClassLoader> loader = loaderOfAnEncodedKey();

    for (int i = 0; i < 10 && loader.get() != null; i++) {
      System.gc();
    }

    assertThat(loader.get()).isNull();
  }

  private static WeakReference<ClassLoader> loaderOfAnEncodedKey() {
    ClassLoader loader = new ClassLoader() {};
    Object key =
        Proxy.newProxyInstance(
            loader,
            new Class<?>[] {Runnable.class},
            (self, method, arguments) -> method.getName().equals("equals") ? (Object) true : 1);
    assertThat(KEYS.encode(key)).matches(CacheKey::isLocal).isEqualTo(KEYS.encode(key));
    return new WeakReference<>(loader);
  }
}
