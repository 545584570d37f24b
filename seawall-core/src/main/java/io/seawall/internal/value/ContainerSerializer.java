package io.seawall.internal.value;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Stores a collection or map that is made empty and then filled: a header, a count and the items. A
 * map's items are its keys and values, alternating.
 */
class ContainerSerializer extends Serializer<Object> {
  private final Function<Object, @Nullable Object> header;
  private final Function<@Nullable Object, Object> empty;

  /**
   * Takes the two steps of making an empty container like a given one.
   *
   * @param header gives what the container was made with, such as its comparator
   * @param empty makes a container from that
   */
  ContainerSerializer(
      Function<Object, @Nullable Object> header, Function<@Nullable Object, Object> empty) {
    this.header = header;
    this.empty = empty;
  }

  static @Nullable Object[] items(Object container) {
    if (container instanceof Map<?, ?> map) {
      List<@Nullable Object> items = new ArrayList<>(2 * map.size());
      map.forEach(
          (key, value) -> {
            items.add(key);
            items.add(value);
          });
      return items.toArray();
    }
    return ((Collection<?>) container).toArray();
  }

  /** Adds the items to an empty container, and tells whether it kept them all. */
  @SuppressWarnings("unchecked")
  static boolean fill(Object container, @Nullable Object[] items) {
    if (container instanceof Map) {
      var map = (Map<@Nullable Object, @Nullable Object>) container;
      for (int i = 0; i < items.length; i += 2) {
        map.put(items[i], items[i + 1]);
      }
      return 2 * map.size() == items.length;
    }
    var collection = (Collection<@Nullable Object>) container;
    collection.addAll(Arrays.asList(items));
    return collection.size() == items.length;
  }

  /** Adds the items to an empty container, which must keep them all. */
  static <T> T filled(T container, @Nullable Object[] items) {
    if (!fill(container, items)) {
      throw new CodecException(
          "A rebuilt " + container.getClass().getName() + " would lose some of its elements");
    }
    return container;
  }

  static Object cleared(Object container) {
    if (container instanceof Map<?, ?> map) {
      map.clear();
    } else {
      ((Collection<?>) container).clear();
    }
    return container;
  }

  @Override
  public void write(Kryo kryo, Output output, Object container) {
    kryo.writeClassAndObject(output, header.apply(container));
    Parts.write(kryo, output, items(container));
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<?> type) {
    Object container = empty.apply(kryo.readClassAndObject(input));
    kryo.reference(container);
    @Nullable Object[] items = Parts.read(kryo, input);
    ((GraphKryo) kryo).checkKeys(type, container, items);
    return complete((GraphKryo) kryo, container, items);
  }

  @Override
  public Object copy(Kryo kryo, Object original) {
    Object container = empty.apply(kryo.copy(header.apply(original)));
    kryo.reference(container);
    @Nullable Object[] items = items(original);
    Parts.copyInPlace(kryo, items);
    return complete((GraphKryo) kryo, container, items);
  }

  private static Object complete(GraphKryo graph, Object container, @Nullable Object[] items) {
    if (!graph.mayHaveCycle() || container instanceof List) {
      return filled(container, items);
    }
    // An item may be unfinished, and hash or sort differently once its fields are all set.
    fill(container, items);
    graph.whenComplete(() -> filled(cleared(container), items));
    return container;
  }
}
