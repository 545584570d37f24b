package io.seawall.internal.value;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.Constructors;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stores the user's subclass of a JDK collection or map: its items, then its own fields. */
final class SubclassSerializer extends ContainerSerializer {
  private final ClassFields fields;

  SubclassSerializer(Class<?> type) {
    super(CollectionViews::comparator, empty(Constructors.find(type).orElseThrow()));
    fields = ClassFields.of(type);
  }

  @Override
  public void write(Kryo kryo, Output output, Object container) {
    super.write(kryo, output, container);
    for (Object value : fields.read(container)) {
      kryo.writeClassAndObject(output, value);
    }
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<?> type) {
    Object container = super.read(kryo, input, type);
    for (Field field : fields.stored()) {
      ClassFields.set(field, container, kryo.readClassAndObject(input));
    }
    return container;
  }

  @Override
  public Object copy(Kryo kryo, Object original) {
    Object copy = super.copy(kryo, original);
    for (Field field : ((GraphKryo) kryo).copiesTransient() ? fields.all() : fields.stored()) {
      ClassFields.set(field, copy, kryo.copy(ClassFields.get(field, original)));
    }
    return copy;
  }

  private static Function<@Nullable Object, Object> empty(Constructor<?> constructor) {
    return comparator -> {
      Object container = cleared(Constructors.call(constructor));
      if (!Objects.equals(comparator, CollectionViews.comparator(container))) {
        throw new CodecException(constructor + " does not restore the collection's comparator");
      }
      return container;
    };
  }
}
