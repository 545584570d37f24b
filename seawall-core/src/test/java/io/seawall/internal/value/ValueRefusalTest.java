package io.seawall.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.io.Output;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class ValueRefusalTest {
  private final ValueSerializer<Object> anything = Samples.anything();

  static class Packed implements Serializable {
    private static final long serialVersionUID = 1L;
    transient int state = 1;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeInt(state);
    }
  }

  static class LazyLink extends Samples.Link {
    Object writeReplace() {
      return new Samples.Link();
    }
  }

  @Test
  void aValueThatWouldLoseStateIsNotWrittenByItsFields() {
    Map<Object, String> reasons = new IdentityHashMap<>();
    reasons.put(new Packed(), "transient");
    reasons.put(new LazyLink(), "lazy proxy");
    reasons.put(new Random(1), "not plain data");
    reasons.put(new TreeSet<>(Comparator.comparing(String::length)), "not plain data");
    reasons.put((Runnable) () -> {}, "lambda");
    reasons.put(new ArrayList<String>() {}, "anonymous");

    reasons.forEach(
        (value, reason) -> {
          assertThatThrownBy(() -> anything.encode(value))
              .isInstanceOfSatisfying(CodecException.class, e -> assertThat(e.tooLarge()).isFalse())
              .hasMessageContaining(reason);
          assertThatThrownBy(() -> anything.copy(value)).isInstanceOf(CodecException.class);
        });
  }

  @Test
  void aValueOfAnotherTypeIsRefusedBothWays() {
    ValueSerializer<Object> longs = new ValueSerializer<>(long.class);

    assertThat(Samples.roundTrip(longs, 1L)).isEqualTo(1L);
    assertThatThrownBy(() -> longs.encode("1")).hasMessageContaining("not of the declared type");
    assertThatThrownBy(() -> Samples.decode(longs, anything.encode("1")))
        .hasMessageContaining("not of the declared type");
  }

  interface Animal {}

  record Dog(Samples.Sku collar, Object toy) implements Animal {}

  @Test
  void subtypesAndWhatTheyLeadToNeedNoConfiguration() {
    ValueSerializer<Animal> animals = Samples.values(Animal.class);
    Dog dog = new Dog(new Samples.Sku(1, "red"), "ball");

    byte[] withLink = animals.encode(new Dog(null, new Samples.Link()));

    assertThat(Samples.decode(Samples.values(Animal.class), animals.encode(dog))).isEqualTo(dog);
    assertThatThrownBy(() -> Samples.decode(Samples.values(Animal.class), withLink))
        .hasMessageContaining("Samples$Link is not allowed");
  }

  @Test
  void allowedNamesMatchWholeClassesAndPackages() {
    Samples.Sku[] skus = {new Samples.Sku(1, "red")};
    byte[] bytes = anything.encode(skus);

    for (String name :
        List.of("io.seawall", Samples.Sku.class.getName(), Samples.Sku.class.getCanonicalName())) {
      assertThat(Samples.decode(Samples.values(Object.class, name), bytes)).isEqualTo(skus);
    }
    assertThatThrownBy(() -> Samples.decode(Samples.values(Object.class, "io.sea"), bytes))
        .hasMessageContaining("not allowed");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Samples.values(Object.class, "io.*"))
        .withMessageContaining("'io.*'");
  }

  private static boolean tripped;

  static class Tripwire {
    static {
      tripped = true;
    }
  }

  @Test
  void aClassThatIsNotAllowedIsNotEvenInitialised() {
    Output forged = new Output(256);
    forged.writeVarInt(1, true);
    forged.writeString(Tripwire.class.getName());
    forged.writeLong(TypeSchema.of(Tripwire.class).fingerprint());
    forged.writeVarInt(1, true);

    assertThatThrownBy(() -> Samples.decode(Samples.values(Object.class), forged.toBytes()))
        .hasMessageContaining("Tripwire is not allowed");
    assertThat(tripped).isFalse();
    assertThat(Samples.decode(anything, forged.toBytes())).isInstanceOf(Tripwire.class);
    assertThat(tripped).isTrue();
  }

  static class Count {
    Long value;
  }

  @Test
  void aFieldNeverTakesAnObjectOfAnotherType() {
    Samples.Link link = new Samples.Link();
    link.next = "text";
    byte[] bytes = Samples.values(Samples.Link.class).encode(link);

    assertThatThrownBy(() -> Samples.decode(Samples.values(Count.class), bytes))
        .isInstanceOf(CodecException.class)
        .hasMessageContainingAll("Count.value", "java.lang.String");
  }

  @Test
  void encodingStopsPastEightMebibytes() {
    assertThat((byte[]) Samples.roundTrip(anything, new byte[ValueSerializer.MAX_BYTES - 16]))
        .hasSize(ValueSerializer.MAX_BYTES - 16);
    // Written out in full, the second would take 100 GB.
    for (Object value :
        List.of(
            new byte[ValueSerializer.MAX_BYTES],
            Collections.nCopies(100_000, "x".repeat(1 << 20)))) {
      assertThatThrownBy(() -> anything.encode(value))
          .isInstanceOfSatisfying(CodecException.class, e -> assertThat(e.tooLarge()).isTrue());
    }
  }

  @Test
  void endlessNestingFailsWithAShortMessage() {
    Samples.Link head = new Samples.Link();
    Samples.Link tail = head;
    for (int i = 0; i < 100_000; i++) {
      tail.next = new Samples.Link();
      tail = (Samples.Link) tail.next;
    }

    assertThatThrownBy(() -> anything.encode(head))
        .message()
        .contains("depth")
        .hasSizeLessThan(300);
    assertThatThrownBy(() -> anything.copy(head))
        .isInstanceOf(CodecException.class)
        .hasMessageContaining("depth");
    assertThat(anything.copy(new ArrayList<>(List.of(1)))).isEqualTo(List.of(1));
  }

  @Test
  void nestedLengthsCannotEachClaimTheWholeInput() {
    byte[] emptyList = anything.encode(new ArrayList<>());
    Output forged = new Output(1 << 20);
    for (int level = 0; level < 500; level++) {
      forged.writeBytes(emptyList, 0, emptyList.length - 1);
      forged.writeVarInt(1_000_000, true);
    }

    assertThatThrownBy(() -> Samples.decode(anything, forged.getBuffer()))
        .hasMessageContaining("claim more elements");
  }

  @Test
  void damagedBytesGiveACodecExceptionOrAValueAndAffectNoLaterValue() {
    List<Object> sample = new ArrayList<>(ValueRoundTripTest.mutable().toList());
    sample.addAll(ValueRoundTripTest.immutable().toList());
    sample.addAll(ValueRoundTripTest.scalars().toList());
    byte[] intact = anything.encode(sample);
    Random random = new Random(7);

    for (int length = 0; length < intact.length; length++) {
      byte[] cut = Arrays.copyOf(intact, length);
      assertThatThrownBy(() -> Samples.decode(anything, cut)).isInstanceOf(CodecException.class);
      byte[] damaged = intact.clone();
      Arrays.fill(
          damaged,
          length,
          Math.min(intact.length, length + 1 + random.nextInt(4)),
          (byte) random.nextInt());
      try {
        assertThat(Samples.decode(anything, damaged)).isNotNull();
      } catch (CodecException e) {
        assertThat(e).hasMessageStartingWith("Cannot decode");
      }
    }

    assertThat(((List<?>) Samples.decode(anything, intact)).toArray()).isEqualTo(sample.toArray());
  }
}
