package io.seawall.internal.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.dynatrace.hash4j.hashing.Hashing;
import io.seawall.TypeRef;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ValueShapeTest {
  private static final String BASE = "public class Item { long id; Part part; }";

  @TempDir Path directory;

  @Test
  void theBytesAndTheShapeArePinned() {
    ValueSerializer<Samples.Product> products = Samples.values(Samples.Product.class);

    assertThat(HexFormat.of().formatHex(products.encode(new Samples.Product(42))))
        .isEqualTo(
            "03011a80e2cfaa060554046b6574746c652034b2160307c604054c415247c5580100020473746565ec0482e7baa2");
    assertThat(products.schemaHash()).isEqualTo(-1324083347322090718L);
  }

  @Test
  void theBytesOfTheJdkFormsArePinned() {
    // The order within the JDK's immutable sets and maps varies from run to run.
    Stream<Object> samples =
        Stream.of(
            new Samples.Sku(1, "red"),
            Set.of(),
            Map.of(),
            List.of(1),
            Optional.of(new Date(5)),
            EnumSet.of(Samples.Size.LARGE),
            new TreeMap<>(Map.of(1, 2)),
            new AtomicLong(1),
            Collections.unmodifiableList(new ArrayList<>(List.of(1))),
            new String[] {"a"});
    byte[] bytes =
        Samples.anything().encode(Stream.concat(ValueRoundTripTest.scalars(), samples).toList());

    assertThat(Hashing.komihash5_0().hashBytesToLong(bytes)).isEqualTo(7668558141223676884L);
  }

  @Test
  void theShapeFollowsReachableFieldsAndConstantsOnly() throws Exception {
    long shape = shapeOf(BASE + " enum Part { A, B }");

    assertThat(shapeOf("public final class Item { Part part; long id; } enum Part { B, A {} }"))
        .isEqualTo(shape);
    assertThat(
            List.of(
                shape,
                shapeOf(BASE + " enum Part { A, B, C }"),
                shapeOf(BASE + " class Part { int a; }"),
                shapeOf(BASE + " class Part { long a; }"),
                shapeOf(BASE + " class Part extends Top { int a; } class Top { int b; }")))
        .doesNotHaveDuplicates();
  }

  @Test
  void typeArgumentsArePartOfTheShape() {
    assertThat(Samples.values(new TypeRef<Map<Long, String>>() {}).schemaHash())
        .isEqualTo(Samples.values(new TypeRef<Map<Long, String>>() {}).schemaHash())
        .isNotEqualTo(Samples.values(new TypeRef<Map<String, Long>>() {}).schemaHash());
  }

  @Test
  void aChangedSubclassFailsToDecodeThoughTheShapeIsTheSame() throws Exception {
    try (var old = compile("public class Item extends Base { int a = 1, b = 2; } class Base {}");
        var next = compile("public class Item extends Base { int b, c; } class Base {}")) {
      ValueSerializer<Object> writer = new ValueSerializer<>(old.loadClass("Base"));
      ValueSerializer<Object> reader = new ValueSerializer<>(next.loadClass("Base"));
      byte[] bytes = writer.encode(old.loadClass("Item").getConstructor().newInstance());

      assertThat(reader.schemaHash()).isEqualTo(writer.schemaHash());
      assertThat(Samples.decode(writer, bytes)).hasFieldOrPropertyWithValue("b", 2);
      assertThatThrownBy(() -> Samples.decode(reader, bytes))
          .isInstanceOf(CodecException.class)
          .hasMessageContaining("another schema of Item");
    }
  }

  private long shapeOf(String source) throws Exception {
    try (var loader = compile(source)) {
      return Samples.values(loader.loadClass("Item")).schemaHash();
    }
  }

  /** One release of an application, in a class loader of its own. */
  private URLClassLoader compile(String source) throws IOException {
    Path release = Files.createTempDirectory(directory, "release");
    Path file = Files.writeString(release.resolve("Item.java"), source);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "" + file))
        .isZero();
    return new URLClassLoader(new URL[] {release.toUri().toURL()});
  }
}
