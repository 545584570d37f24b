package io.seawall.internal.value;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.Constructors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Supplier;

/**
 * Kryo's field-by-field serializer for ordinary classes. References are written and read by plain
 * reflection: Kryo's own way stores through Unsafe, which lets damaged bytes put any object in any
 * field, and it writes other bytes where Unsafe is switched off.
 */
final class PlainSerializer extends FieldSerializer<Object> {
  private final Supplier<Object> instances;
  private final ScalarCopier scalars;
  private final CachedField[] otherStoredFields;
  private final CachedField[] otherFields;

  PlainSerializer(Kryo kryo, Class<?> type) {
    super(kryo, type);
    // In a cycle an object is hashed before it is complete. Its id and name should be there by
    // then.
    Comparator<CachedField> scalarsFirst =
        Comparator.comparing(cached -> !JdkSerializers.isScalar(cached.getField().getType()));
    Arrays.sort(getFields(), scalarsFirst);
    Arrays.sort(getCopyFields(), scalarsFirst);
    instances = Constructors.blanksOf(type);
    scalars = ScalarCopier.of(type);
    otherStoredFields = withoutScalars(getFields());
    otherFields = withoutScalars(getCopyFields());
  }

  @Override
  public void write(Kryo kryo, Output output, Object object) {
    for (CachedField cached : getFields()) {
      if (cached.getField().getType().isPrimitive()) {
        cached.write(output, object);
      } else {
        kryo.writeClassAndObject(output, ClassFields.get(cached.getField(), object));
      }
    }
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<?> type) {
    Object object = instances.get();
    kryo.reference(object);
    for (CachedField cached : getFields()) {
      if (cached.getField().getType().isPrimitive()) {
        cached.read(input, object);
      } else {
        ClassFields.set(cached.getField(), object, kryo.readClassAndObject(input));
      }
    }
    return object;
  }

  @Override
  public Object copy(Kryo kryo, Object original) {
    Object copy = scalars.copy(original);
    kryo.reference(copy);
    for (CachedField cached :
        ((GraphKryo) kryo).copiesTransient() ? otherFields : otherStoredFields) {
      cached.copy(original, copy);
    }
    return copy;
  }

  private static CachedField[] withoutScalars(CachedField[] fields) {
    return Arrays.stream(fields)
        .filter(cached -> !ScalarCopier.covers(cached.getField()))
        .toArray(CachedField[]::new);
  }
}
