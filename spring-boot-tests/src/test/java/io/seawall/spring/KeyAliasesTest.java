package io.seawall.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.spring.data.KeyAliases;
import io.seawall.spring.data.PlainKey;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.springframework.cache.interceptor.SimpleKey;

/** The other keys that a write evicts. */
class KeyAliasesTest {
  private final KeyAliases aliases = new KeyAliases(true);

  record OrderId(long value) {}

  static final class UserId {
    final long value;

    UserId(long value) {
      this.value = value;
    }

    @Override
    public String toString() {
      return Long.toString(value);
    }
  }

  @Test
  void aKeyThatThisNodeHasUsedDoesNotStopTheGuesses() {
    aliases.note(List.of("1", "k"));

    assertThat(evictedBy(List.of("2", "k"))).contains(List.of(2L, "k"));
  }

  @Test
  void aSignatureReplacesTheGuessesOnlyForTheKeysThatItDescribes() {
    aliases.declare(List.of(long.class, String.class));
    aliases.declare(List.of(Object.class, Object.class, Object.class));

    assertThat(evictedBy(new SimpleKey("2", "k"))).containsOnly(plain(new SimpleKey(2L, "k")));
    assertThat(evictedBy(List.of("2", "k"))).contains(List.of(2, "k"));
    assertThat(evictedBy(new SimpleKey("2", "k", "l"))).contains(plain(new SimpleKey(2, "k", "l")));
  }

  @Test
  void aNodeThatHasReadNothingEvictsTheRarerTypesToo() {
    assertThat(evictedBy(10L)).contains(BigInteger.TEN);
    assertThat(evictedBy("c")).contains('c');
  }

  @Test
  void aNumberHasTheSameAliasesAsItsText() {
    for (long number : List.of(-1L, 0L, 9L, 10L, (1L << 31) - 1, 1L << 31, Long.MIN_VALUE)) {
      Set<Object> expected = evictedBy(Long.toString(number));
      assertThat(expected.remove(number)).isTrue();
      expected.add(Long.toString(number));

      assertThat(evictedBy(number)).isEqualTo(expected);
    }
  }

  @Test
  void anIdEvictsTheIdClassesThatSignaturesName() {
    aliases.declare(List.of(UserId.class));
    aliases.declare(List.of(OrderId.class));
    aliases.declare(List.of(UserId.class, long.class));

    assertThat(evictedBy("7")).contains(plain(new UserId(7)), new OrderId(7));
    assertThat(evictedBy(new SimpleKey("7", 1))).contains(plain(new SimpleKey(new UserId(7), 1L)));
    assertThat(evictedBy(new SimpleKey(new UserId(7), 1)))
        .contains(plain(new SimpleKey(new UserId(7), 1L)));
  }

  @Test
  void anIdEvictsTheIdClassesThatThisNodeHasRead() {
    aliases.note(plain(new UserId(1)));
    aliases.note(plain(new OrderId(1)));

    assertThat(evictedBy(7L)).contains(plain(new UserId(7)), new OrderId(7));
  }

  private Set<Object> evictedBy(Object key) {
    return aliases.of(plain(key), key);
  }

  private static Object plain(Object key) {
    return PlainKey.of(key, "a test").value();
  }
}
