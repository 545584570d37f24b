package io.seawall.internal.codec;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says why the instances of a class cannot be rebuilt from their fields without loss. */
final class Obstacles {
  private static final List<Class<?>> LIVE =
      List.of(AutoCloseable.class, Future.class, Iterator.class);

  private Obstacles() {}

  /** A phrase to follow the class's name, or null if nothing is in the way. */
  static @Nullable String of(Class<?> type) {
    if (type.isPrimitive() || type.isEnum()) {
      return null;
    } else if (Types.isJdk(type)) {
      return canHoldData(type) ? null : "is a JDK type that is not plain data";
    } else if (type.isHidden() || type.isAnonymousClass()) {
      return "is a lambda or an anonymous class";
    }
    Layout layout = Layout.of(type);
    if (!layout.accessible()) {
      return "is in a package that its module does not open";
    } else if (layout.stored().stream().anyMatch(Field::isSynthetic)) {
      return "is an inner class that holds on to its surroundings";
    } else if (layout.hasTransient()
        && declares(
            layout.lineage(), "writeObject", "readObject", "writeExternal", "writeReplace")) {
      return "keeps state in transient fields, which only its own serialization restores";
    } else if (layout.lineage().size() > 1 && declares(List.of(type), "writeReplace")) {
      return "stands in for another object, as a lazy proxy does";
    }
    return ofBase(type, layout.jdkBase());
  }

  private static @Nullable String ofBase(Class<?> type, Class<?> base) {
    if (JdkForms.isFillable(base)) {
      return Modifier.isAbstract(type.getModifiers()) || Constructors.find(type).isPresent()
          ? null
          : "is a collection without a no-argument constructor";
    }
    boolean hasState =
        Stream.<Class<?>>iterate(base, Objects::nonNull, Class::getSuperclass)
            .flatMap(parent -> Arrays.stream(parent.getDeclaredFields()))
            .anyMatch(field -> !Modifier.isStatic(field.getModifiers()));
    return hasState ? "extends " + base.getName() + ", whose fields are closed" : null;
  }

  private static boolean canHoldData(Class<?> type) {
    if (type == Enum.class || type == Record.class || JdkForms.hasSubtypeOf(type)) {
      return true;
    }
    // The user's data may implement an interface such as Principal.
    return type.isInterface()
        && !type.isAnnotationPresent(FunctionalInterface.class)
        && LIVE.stream().noneMatch(live -> live.isAssignableFrom(type));
  }

  private static boolean declares(List<Class<?>> types, String... methods) {
    return types.stream()
        .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
        .anyMatch(method -> List.of(methods).contains(method.getName()));
  }
}
