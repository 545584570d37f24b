package io.seawall.internal.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;

/** Chooses the serializer of each class. Kryo's default choices play no part. */
final class Forms {
  private static final int NO_ID = -1;

  private Forms() {}

  /** Throws if the class cannot be stored without loss. */
  static Registration of(Kryo kryo, Class<?> type) {
    Registration jdk = JdkForms.find(type);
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
    String obstacle =
        Types.isJdk(type) ? "is a JDK type that is not plain data" : Obstacles.of(type);
    if (obstacle != null) {
      throw new CodecException(type.getName() + " " + obstacle + ". " + Values.REMEDY);
    } else if (type.isRecord()) {
      return ofRecord(type);
    } else if (JdkForms.isFillable(Layout.of(type).jdkBase())) {
      return new SubclassSerializer(type);
    }
    return new PlainSerializer(kryo, type);
  }

  /** Kryo's record serializer would share a record's mutable components with its copy. */
  private static Serializer<?> ofRecord(Class<?> type) {
    Layout layout = Layout.of(type);
    Class<?>[] components = layout.stored().stream().map(Field::getType).toArray(Class<?>[]::new);
    Constructor<?> canonical = Constructors.find(type, components).orElseThrow();
    return PartsSerializer.frozen(layout::read, parts -> Constructors.call(canonical, parts));
  }
}
