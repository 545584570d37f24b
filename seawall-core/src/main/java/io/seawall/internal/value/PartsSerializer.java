package io.seawall.internal.value;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stores an object that can be made only once its parts exist, such as a record or a List.of. */
final class PartsSerializer extends Serializer<Object> {
  private final Function<Object, @Nullable Object[]> split;
  private final Function<@Nullable Object[], Object> join;
  private final boolean immutable;

  private PartsSerializer(
      Function<Object, @Nullable Object[]> split,
      Function<@Nullable Object[], Object> join,
      boolean immutable) {
    this.split = split;
    this.join = join;
    this.immutable = immutable;
  }

  /** For an object that always keeps the same parts. {@code split} must return a new array. */
  static PartsSerializer immutable(
      Function<Object, @Nullable Object[]> split, Function<@Nullable Object[], Object> join) {
    return new PartsSerializer(split, join, true);
  }

  /** For an object that can change. {@code split} must return a new array. */
  static PartsSerializer mutable(
      Function<Object, @Nullable Object[]> split, Function<@Nullable Object[], Object> join) {
    return new PartsSerializer(split, join, false);
  }

  boolean hasFixedParts() {
    return immutable;
  }

  @Nullable Object[] parts(Object object) {
    return split.apply(object);
  }

  Object join(@Nullable Object[] parts) {
    return join.apply(parts);
  }

  @Override
  public void write(Kryo kryo, Output output, Object object) {
    if (!immutable) {
      WrappedCollections.checkReplaceable(object);
    }
    Parts.write(kryo, output, parts(object));
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<?> type) {
    @Nullable Object[] parts = Parts.read(kryo, input);
    // A set or map that is not immutable is a wrapper, whose one part has been checked.
    if (immutable) {
      ((GraphKryo) kryo).checkKeys(type, null, parts);
    }
    return assemble((GraphKryo) kryo, parts);
  }

  @Override
  public Object copy(Kryo kryo, Object original) {
    if (!immutable && !((GraphKryo) kryo).repeatsACopy()) {
      WrappedCollections.checkReplaceable(original);
    }
    @Nullable Object[] parts = parts(original);
    boolean shareable = Parts.copyInPlace(kryo, parts) && immutable;
    return shareable ? original : assemble((GraphKryo) kryo, parts);
  }

  private Object assemble(GraphKryo graph, @Nullable Object[] parts) {
    Object whole = join(parts);
    if (immutable && graph.mayHaveCycle()) {
      graph.whenComplete(() -> checkHashes(whole));
    }
    return whole;
  }

  /** An immutable set or map cannot be refilled, as a mutable one is after a cycle. */
  private static void checkHashes(Object whole) {
    Object keys = whole instanceof Map<?, ?> map ? map.keySet() : whole;
    if (keys instanceof Set<?> set && !set.stream().allMatch(set::contains)) {
      throw new CodecException(
          "An immutable set or map has keys whose hash codes depend on a cycle. Use a mutable one.");
    }
  }
}
