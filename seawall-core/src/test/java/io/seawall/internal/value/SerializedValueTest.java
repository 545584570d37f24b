package io.seawall.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.dynatrace.hash4j.hashing.Hashing;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.net.URI;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Values that their fields alone do not describe. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SerializedValueTest {
  private final ValueSerializer<Object> values = Samples.values(Object.class);

  /** Keeps its state where only its own serialization finds it. */
  static final class Packed implements Serializable {
    private static final long serialVersionUID = 1L;
    static boolean read;
    transient int state = 7;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.writeInt(state);
    }

    private void readObject(ObjectInputStream in) throws IOException {
      read = true;
      state = in.readInt();
    }
  }

  record Report(Exception error, URL source, Properties settings, Optional<Samples.Sku> sku) {}

  @Test
  void closedClassesMayStandBesideClassesThatAreNotSerializable() throws IOException {
    Properties settings = new Properties();
    settings.put("a", "b");
    URL source = URI.create("http://127.0.0.1/a").toURL();
    Report report =
        new Report(new IOException("lost"), source, settings, Optional.of(new Samples.Sku(1, "a")));

    byte[] bytes = Samples.values(Report.class).roundTrip(report).bytes();
    Report onAnotherNode = Samples.decode(Samples.values(Report.class), bytes);

    assertThat(onAnotherNode).usingRecursiveComparison().ignoringFields("error").isEqualTo(report);
    assertThat(onAnotherNode.error).isInstanceOf(IOException.class).hasMessage("lost");
  }

  static class Base {
    long id;
  }

  static final class Derived extends Base implements Serializable {
    private static final long serialVersionUID = 1L;
    final Packed packed = new Packed();
  }

  @Test
  void theFieldsOfASuperclassThatIsNotSerializableAreKept() {
    Derived value = new Derived();
    value.id = 5;
    value.packed.state = 9;

    Derived again = again(value);

    assertThat(List.of(again.id, again.packed.state)).isEqualTo(List.of(5L, 9));
  }

  static final class Resolved implements Serializable {
    private static final long serialVersionUID = 1L;
    static final Resolved ONLY = new Resolved();
    int state = 1;

    private Object readResolve() {
      return ONLY;
    }
  }

  /** As Kotlin compiles an object. */
  static final class Empty {
    static final Empty INSTANCE = new Empty();
  }

  static final class Stateful {
    static final Stateful INSTANCE = new Stateful();
    Thread owner = Thread.currentThread();
  }

  static final class Colour {
    static final Colour RED = new Colour("red");
    static final Colour BLUE = new Colour("blue");
    final String name;

    Colour(String name) {
      this.name = name;
    }
  }

  static Stream<Object> constants() {
    return Stream.of(Resolved.ONLY, Empty.INSTANCE, Stateful.INSTANCE, Colour.RED, Colour.BLUE);
  }

  @ParameterizedTest
  @MethodSource("constants")
  void aConstantStaysItself(Object constant) {
    for (Object neighbour : List.of("plain", new Packed())) {
      List<Object> value = new ArrayList<>(List.of(constant, constant, neighbour));

      assertThat(again(value).subList(0, 2)).allMatch(item -> item == constant);
    }
    List<?> copy = (List<?>) values.copy(new ArrayList<>(List.of(constant)));
    assertThat(copy.get(0)).isSameAs(constant);
  }

  @Test
  void anotherInstanceDoesNotTurnIntoTheConstant() {
    assertThat(again(new Empty())).isNotSameAs(Empty.INSTANCE);
    assertThat(again(new Colour("green")).name).isEqualTo("green");
  }

  /** These bytes are those of release 0.1.0, which gave duplicates for them. */
  @Test
  void singletonsThatWereStoredByTheirFieldsComeBackAsThemselves() {
    assertThat(Samples.decode(Samples.values(Resolved.class), new byte[] {3, 1, 2}))
        .isSameAs(Resolved.ONLY);
    assertThat(Samples.decode(Samples.values(Empty.class), new byte[] {3, 1}))
        .isSameAs(Empty.INSTANCE);
  }

  static final class Menu {
    transient List<String> children;
    transient Integer size;

    public List<String> getChildren() {
      return children;
    }

    public Integer getSize() {
      size = size == null ? 1 : size;
      return size;
    }
  }

  @Test
  void aTransientFieldThatCallersWouldMissIsNotDropped() {
    Menu menu = new Menu();
    menu.getSize();
    assertThat(again(menu).getSize()).isEqualTo(1);

    menu.children = List.of("a");

    assertThatThrownBy(() -> values.roundTrip(menu)).hasMessageContaining("field children");
    assertThat(((Menu) values.copy(menu)).children).containsExactly("a");
  }

  @Test
  void aCycleThroughAnObjectThatIsNotSerializableIsRefused() {
    Samples.Link link = new Samples.Link();
    link.next = new ArrayList<>(List.of(link, new Packed()));

    assertThatThrownBy(() -> values.roundTrip(link)).hasMessageContaining("cycle");
  }

  @Test
  void anInnerClassDoesNotStoreItsEnclosingInstance() {
    Map<String, Object> doubleBrace =
        new HashMap<>() {
          {
            put("a", values.schemaHash());
          }
        };

    assertThatThrownBy(() -> values.roundTrip(doubleBrace))
        .hasMessageContaining("enclosing instance");
  }

  @Test
  void aNodeRunsOnlyTheSerializationOfClassesThatItHasStored() {
    byte[] bytes = values.roundTrip(new Packed()).bytes();
    TrustedClasses node = new TrustedClasses();
    ValueSerializer<Object> reader =
        new ValueSerializer<>(Object.class, null, List.of(), node, null);
    Packed.read = false;

    assertThatThrownBy(() -> Samples.decode(reader, bytes)).hasMessageContaining("not allowed");
    assertThat(Packed.read).isFalse();

    new ValueSerializer<>(Object.class, null, List.of(), node, null).roundTrip(new Packed());
    assertThat(Samples.decode(reader, bytes)).isInstanceOf(Packed.class);
  }

  @Test
  void jdkClassesWithSideEffectsAreNotAllowedUnasked() throws IOException {
    Comparator<String> lambda =
        Comparator.comparing((Function<String, Integer> & Serializable) String::length);
    for (Object value : List.of(URI.create("http://127.0.0.1/").toURL(), new File("a"), lambda)) {
      byte[] bytes = values.roundTrip(value).bytes();

      assertThatThrownBy(() -> Samples.decode(Samples.values(Object.class), bytes))
          .hasMessageContaining("not allowed");
    }
  }

  @Test
  void theBytesArePinned() {
    List<Object> value =
        new ArrayList<>(List.of(new Packed(), new Samples.Sku(1, "a"), Colour.RED));

    byte[] bytes = values.roundTrip(value).bytes();

    assertThat(HexFormat.of().formatHex(bytes, 0, 6)).isEqualTo("0001aced0005");
    assertThat(Hashing.komihash5_0().hashBytesToLong(bytes)).isEqualTo(2465467080584672085L);
  }

  @Test
  void noArrayIsLongerThanItsBytes() {
    byte[] bytes = values.roundTrip(new Object[] {new Packed(), new long[0]}).bytes();
    ByteBuffer.wrap(bytes).putInt(bytes.length - 4, Integer.MAX_VALUE - 8);

    assertThatThrownBy(() -> Samples.decode(values, bytes)).hasMessageContaining("REJECTED");
  }

  @Test
  void setsThatDoubleAtEveryLevelAreRefused() {
    Set<Object> left = new HashSet<>();
    Set<Object> right = new HashSet<>();
    Object value = new Object[] {new Packed(), left};
    for (int i = 0; i < 100; i++) {
      Set<Object> one = new HashSet<>(Set.of("different"));
      Set<Object> other = new HashSet<>();
      Collections.addAll(left, one, other);
      Collections.addAll(right, one, other);
      left = one;
      right = other;
    }

    assertThatThrownBy(() -> values.roundTrip(value)).hasMessageContaining("Use simpler keys");
  }

  @Test
  void encodingStopsPastEightMebibytes() {
    assertThatThrownBy(
            () -> values.roundTrip(List.of(new Packed(), new byte[ValueSerializer.MAX_BYTES])))
        .isInstanceOfSatisfying(CodecException.class, e -> assertThat(e.tooLarge()).isTrue());
  }

  @SuppressWarnings("unchecked")
  private <T> T again(T value) {
    return (T) values.roundTrip(value).decoded();
  }
}
