package io.seawall.internal.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.serializers.FieldSerializer;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Supplier;
import org.objenesis.strategy.StdInstantiatorStrategy;

/**
 * Kryo's field-by-field serializer for ordinary classes, with the type checks that it leaves out.
 */
final class PlainSerializer extends FieldSerializer<Object> {
  private final Supplier<Object> instances;

  PlainSerializer(Kryo kryo, Class<?> type) {
    super(kryo, type);
    // In a cycle an object is hashed before it is complete. Its id and name should be there by
    // then.
    Comparator<CachedField> scalarsFirst =
        Comparator.comparing(cached -> !JdkForms.isScalar(cached.getField().getType()));
    Arrays.sort(getFields(), scalarsFirst);
    Arrays.sort(getCopyFields(), scalarsFirst);
    instances = instances(type);
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<?> type) {
    Object object = instances.get();
    kryo.reference(object);
    for (CachedField cached : getFields()) {
      cached.read(input, object);
      checkType(cached.getField(), object);
    }
    return object;
  }

  @Override
  public Object copy(Kryo kryo, Object original) {
    Object copy = instances.get();
    kryo.reference(copy);
    for (CachedField cached : ((Graph) kryo).copiesTransient() ? getCopyFields() : getFields()) {
      cached.copy(original, copy);
    }
    return copy;
  }

  /** Kryo stores through Unsafe, which would let damaged bytes put any object in any field. */
  private static void checkType(Field field, Object owner) {
    Object value = field.getType().isPrimitive() ? null : Layout.get(field, owner);
    if (value != null && !field.getType().isInstance(value)) {
      throw new CodecException(field + " cannot hold a " + value.getClass().getTypeName());
    }
  }

  /** A constructor runs only if there are transient fields for it to set up. */
  private static Supplier<Object> instances(Class<?> type) {
    var constructor = Constructors.find(type);
    if (Layout.of(type).hasTransient() && constructor.isPresent()) {
      return () -> Constructors.call(constructor.get());
    }
    return new StdInstantiatorStrategy().newInstantiatorOf(type)::newInstance;
  }
}
