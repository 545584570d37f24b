package io.seawall.internal.value;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.Constructors;
import io.seawall.internal.reflect.Types;
import java.lang.reflect.Constructor;

/** Chooses the serializer of each class. Kryo's default choices play no part. */
final class SerializerFactory {
  private static final int NO_ID = -1;

  private SerializerFactory() {}

  /** Throws if the class cannot be stored without loss. */
  static Registration of(Kryo kryo, Class<?> type) {
    Registration jdk = JdkSerializers.find(type);
    if (jdk != null) {
      return jdk;
    }
    Class<?> named = Types.withoutEnumBody(type);
    return new Registration(named, serializer(kryo, named), NO_ID);
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  private static Serializer<?> serializer(Kryo kryo, Class<?> type) {
    if (type.isEnum()) {
      // By name, so that the order of the constants may change.
      return new TextSerializer<Enum>(Enum::name, name -> Enum.valueOf((Class) type, name));
    } else if (type.isArray()) {
      return BoundedArrays.ofObjects(kryo, type);
    }
    String reason = UnsupportedTypes.of(type);
    if (reason != null) {
      throw new CodecException(type.getName() + " " + reason);
    }
    return CheckedSerializer.ifNeeded(type, byFields(kryo, type));
  }

  private static Serializer<Object> byFields(Kryo kryo, Class<?> type) {
    ClassFields fields = ClassFields.of(type);
    if (type.isRecord()) {
      // Kryo's record serializer would share a record's mutable components with its copy.
      Constructor<?> canonical = Constructors.canonical(type);
      return PartsSerializer.immutable(fields::read, parts -> Constructors.call(canonical, parts));
    }
    return JdkSerializers.isFillable(fields.jdkBase())
        ? new SubclassSerializer(type)
        : new PlainSerializer(kryo, type);
  }
}
