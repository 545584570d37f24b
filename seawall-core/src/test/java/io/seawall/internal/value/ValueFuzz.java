package io.seawall.internal.value;

import static org.assertj.core.api.Assertions.assertThat;

import io.seawall.fuzz.FuzzTarget;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;

/** The built-in codec, without the entry's checksum that would keep damage away from it. */
public final class ValueFuzz implements FuzzTarget {
  /** The samples alone: the other classes of these tests misbehave on purpose. */
  private final ValueSerializer<Object> values =
      Samples.values(Object.class, Samples.class.getName());

  @Override
  public List<byte[]> seeds() {
    Samples.Node node = new Samples.Node();
    node.sku = new Samples.Sku(7, "red");
    node.neighbours.add(node);
    Samples.Page<Object> page = new Samples.Page<>();
    page.add(new Samples.Box<>(new Samples.Product(1)));
    List<Object> shared = new ArrayList<>(List.of(1));
    Set<Object> sharing = new HashSet<>(Set.of(shared, List.of(shared, shared)));
    Stream<Object> serialized =
        Stream.of(
            new ArrayList<>(List.of(new Properties(), node.sku, Optional.of(sharing))),
            new IllegalStateException(new IOException("cause")));
    return Stream.of(
            Stream.of(node, page, sharing),
            serialized,
            ValueRoundTripTest.scalars(),
            ValueRoundTripTest.immutable(),
            ValueRoundTripTest.mutable())
        .flatMap(samples -> samples)
        .map(sample -> Samples.anything().roundTrip(sample).bytes())
        .toList();
  }

  @Override
  public void check(byte[] bytes) {
    try {
      // What a Redis hit does with a value before a caller gets it.
      Object value = Samples.decode(values, bytes);
      if (!values.isImmutable(value)) {
        assertThat(values.copierOf(value, true).apply(value) != null).isTrue();
      }
    } catch (CodecException refusal) {
      if (refusal.getCause() instanceof VirtualMachineError exhausted) {
        throw exhausted;
      }
    }
  }
}
