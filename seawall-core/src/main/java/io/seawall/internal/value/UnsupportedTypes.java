package io.seawall.internal.value;

import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.Constructors;
import io.seawall.internal.reflect.Types;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Says why the instances of a class cannot be rebuilt from their fields without loss. */
final class UnsupportedTypes {

  private UnsupportedTypes() {}

  /** A phrase to follow the class's name, or null if the class is supported. */
  static @Nullable String of(Class<?> type) {
    if (Types.isJdk(type)) {
      return "is a JDK type that is not plain data";
    } else if (type.isHidden() || type.isAnonymousClass()) {
      return "is a lambda or an anonymous class";
    }
    ClassFields fields = ClassFields.of(type);
    if (!fields.accessible()) {
      return "is in a package that its module does not open";
    } else if (fields.stored().stream().anyMatch(Field::isSynthetic)) {
      return "is an inner class that refers to its enclosing instance";
    } else if (fields.hasTransient() && Hooks.of(type).restoresItself()) {
      return "keeps state in transient fields, which only its own serialization restores";
    }
    return ofBase(type, fields);
  }

  private static @Nullable String ofBase(Class<?> type, ClassFields fields) {
    Class<?> base = fields.jdkBase();
    if (JdkSerializers.isFillable(base)) {
      return Modifier.isAbstract(type.getModifiers()) || Constructors.find(type).isPresent()
          ? null
          : "is a collection without a no-argument constructor";
    }
    return fields.hasClosedState()
        ? "extends " + base.getName() + ", whose fields are closed"
        : null;
  }
}
