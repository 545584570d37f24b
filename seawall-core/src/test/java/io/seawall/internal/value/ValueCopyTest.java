package io.seawall.internal.value;

import static io.seawall.internal.value.Samples.both;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What callers share, and what each gets a copy of. */
class ValueCopyTest {
  private final ValueSerializer<Object> values = Samples.anything();

  @Test
  void changingACopyLeavesTheOriginal() {
    var original = new Samples.Box<>(new Samples.Product[] {new Samples.Product(1)});

    for (var again : both(original)) {
      assertThat(again).usingRecursiveComparison().withStrictTypeChecking().isEqualTo(original);
      again.content()[0].name = "changed";
      again.content()[0].tags.clear();
    }

    assertThat(original.content()[0]).usingRecursiveComparison().isEqualTo(new Samples.Product(1));
  }

  @Test
  void aListOfMutableObjectsIsCopiedDeeply() {
    List<Samples.Product> original = new ArrayList<>(List.of(new Samples.Product(1)));

    for (List<Samples.Product> again : both(original)) {
      again.remove(0).name = "changed";
    }

    assertThat(original).extracting("name").containsExactly("kettle 1");
  }

  @Test
  void oneListWithMutableItemsIsEnoughForADeepCopy() {
    var original =
        List.of(
            new ArrayList<Object>(List.of("flat")),
            new ArrayList<Object>(List.of("a", new Date(5))));

    for (var again : both(original)) {
      again.get(0).clear();
      ((Date) again.get(1).get(1)).setTime(6);
    }

    assertThat(original)
        .containsExactly(
            new ArrayList<>(List.of("flat")), new ArrayList<>(List.of("a", new Date(5))));
  }

  static class Dated {
    private final Instant at;
    byte mark;

    Dated(Instant at) {
      this.at = at;
    }
  }

  static final class Reading extends Dated implements Serializable {
    private static final long serialVersionUID = 1L;
    final double level;
    char mark;
    Long count;
    String unit;
    transient int cachedHash;

    Reading(Instant at, double level) {
      super(at);
      this.level = level;
    }
  }

  @Test
  void finalInheritedAndHiddenScalarsAreCopiedButNotTransientOnes() {
    Reading reading = new Reading(Instant.MAX, 0.5);
    ((Dated) reading).mark = 1;
    reading.mark = 'm';
    reading.count = 7L;
    reading.cachedHash = 9;

    assertThat(both(reading))
        .extracting(
            it -> ((Dated) it).at,
            it -> ((Dated) it).mark,
            it -> it.level,
            it -> it.mark,
            it -> it.count,
            it -> it.unit,
            it -> it.cachedHash)
        .containsOnly(tuple(Instant.MAX, (byte) 1, 0.5, 'm', 7L, null, 0));
  }

  static class Guarded {
    final transient Thread owner = Thread.currentThread();
    int count;
  }

  @Test
  void transientFieldsAreLeftToTheConstructor() {
    Guarded guarded = new Guarded();
    guarded.count = 3;

    assertThat(both(guarded)).allMatch(again -> again.count == 3 && again.owner != null);
  }

  static final class Money {
    final BigDecimal amount = BigDecimal.ONE;
    final Object self = this;
  }

  @Test
  void aClassIsImmutableOnlyIfAllItsFieldsAreFinalAndImmutable() {
    assertThat(values.isImmutable(new Money())).isTrue();
    assertThat(values.isImmutable(new Samples.Link())).isFalse();
    assertThat(values.isImmutable(new Guarded())).isFalse();
    assertThat(values.isImmutable(new Samples.Sku[0])).isFalse();
    assertThat(values.isImmutable(new Samples.Page<>())).isFalse();
  }
}
