package io.seawall.internal.value;

import com.dynatrace.hash4j.hashing.Hashing;
import io.seawall.internal.reflect.ClassFields;
import io.seawall.internal.reflect.NotStored;
import io.seawall.internal.reflect.Types;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The classes that are reachable from a type through fields, type arguments and sealed subtypes.
 * They are found without initialising any class.
 */
final class TypeSchema {
  private static final ClassValue<TypeSchema> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected TypeSchema computeValue(Class<?> type) {
          return new TypeSchema(type);
        }
      };

  private final List<Class<?>> classes = new ArrayList<>();
  private final Set<Class<?>> jdkClasses = new HashSet<>();
  private final long fingerprint;

  TypeSchema(Type root) {
    visit(root, new HashSet<>());
    classes.sort(Comparator.comparing(Class::getName));
    StringBuilder text = new StringBuilder(Types.stableName(root));
    classes.forEach(type -> describe(type, text));
    fingerprint = Hashing.komihash5_0().hashCharsToLong(text);
  }

  static TypeSchema of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  /** The user's classes and interfaces, by name. */
  List<Class<?>> classes() {
    return classes;
  }

  /** Changes when a reachable field or enum constant does. */
  long fingerprint() {
    return fingerprint;
  }

  /** Whether the class is one of the reachable types, or a subtype of one of the user's. */
  boolean covers(Class<?> type) {
    for (Class<?> reachable : classes) {
      if (reachable.isAssignableFrom(type)) {
        return true;
      }
    }
    return jdkClasses.contains(type);
  }

  private void visit(Type type, Set<Type> seen) {
    if (!seen.add(type)) {
      return;
    }
    if (type instanceof ParameterizedType generic) {
      visit(generic.getRawType(), seen);
    } else if (type instanceof Class<?> plain && !plain.isArray()) {
      visitClass(plain, seen);
    }
    Types.arguments(type).forEach(argument -> visit(argument, seen));
  }

  private void visitClass(Class<?> type, Set<Type> seen) {
    if (Types.isJdk(type)) {
      jdkClasses.add(type);
      return;
    }
    classes.add(type);
    if (type.isEnum()) {
      return;
    }
    for (Field field : ClassFields.of(type).stored()) {
      visit(field.getGenericType(), seen);
    }
    // A superclass itself is left out, or a shared base class would allow every entity.
    parents(type).forEach(p -> Types.arguments(p).forEach(argument -> visit(argument, seen)));
    if (type.isSealed()) {
      for (Class<?> subtype : type.getPermittedSubclasses()) {
        visit(subtype, seen);
      }
    }
  }

  private static void describe(Class<?> type, StringBuilder text) {
    text.append('\n').append(type.getName());
    if (type.isEnum()) {
      Arrays.stream(type.getDeclaredFields())
          .filter(field -> field.isEnumConstant() && !field.isAnnotationPresent(NotStored.class))
          .map(Field::getName)
          .sorted()
          .forEach(constant -> text.append(' ').append(constant));
      return;
    }
    parents(type).forEach(parent -> text.append(" extends ").append(Types.stableName(parent)));
    for (Field field : ClassFields.of(type).stored()) {
      text.append(' ').append(field.getName()).append(':');
      text.append(Types.stableName(field.getGenericType()));
    }
  }

  private static Stream<Type> parents(Class<?> type) {
    return ClassFields.of(type).hierarchy().stream()
        .map(Class::getGenericSuperclass)
        .filter(Objects::nonNull);
  }
}
