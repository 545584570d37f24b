package io.seawall.internal.reflect;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Helpers for reflected types. */
public final class Types {
  private static final ClassValue<Boolean> OWN_EQUALS = overriding("equals", Object.class);
  private static final ClassValue<Boolean> OWN_TO_STRING = overriding("toString");

  private Types() {}

  /** The class that every instance of the type belongs to. */
  public static Class<?> raw(Type type) {
    if (type instanceof Class<?> plain) {
      return plain;
    } else if (type instanceof ParameterizedType generic) {
      return raw(generic.getRawType());
    } else if (type instanceof GenericArrayType array) {
      return raw(array.getGenericComponentType()).arrayType();
    }
    return raw(arguments(type).get(0));
  }

  /** The types inside a type: its arguments, its element type or its upper bounds. */
  public static List<Type> arguments(Type type) {
    if (type instanceof ParameterizedType generic) {
      return List.of(generic.getActualTypeArguments());
    } else if (type instanceof GenericArrayType array) {
      return List.of(array.getGenericComponentType());
    } else if (type instanceof WildcardType wildcard) {
      return List.of(wildcard.getUpperBounds());
    } else if (type instanceof TypeVariable<?> variable) {
      return List.of(variable.getBounds());
    }
    Class<?> element = ((Class<?>) type).getComponentType();
    return element == null ? List.of() : List.of(element);
  }

  /** A name that, unlike {@link Type#getTypeName}, is the same whoever implemented the type. */
  public static String stableName(Type type) {
    if (type instanceof Class<?> plain) {
      return plain.getName();
    } else if (type instanceof TypeVariable<?> variable) {
      return variable.getName();
    }
    return arguments(type).stream()
        .map(Types::stableName)
        .collect(Collectors.joining(",", raw(type).getName() + "<", ">"));
  }

  public static Class<?> boxed(Class<?> type) {
    return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
  }

  public static boolean isJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
  }

  /** The class whose public method instances of the type run. The type must have it. */
  public static Class<?> declarerOf(Class<?> type, String method, Class<?>... parameters) {
    try {
      return type.getMethod(method, parameters).getDeclaringClass();
    } catch (NoSuchMethodException e) {
      throw new AssertionError(type + " has no " + method, e);
    }
  }

  public static boolean hasOwnEquals(Class<?> type) {
    return OWN_EQUALS.get(type);
  }

  public static boolean hasOwnToString(Class<?> type) {
    return OWN_TO_STRING.get(type);
  }

  /** What a field of the type holds before anything is assigned to it. */
  public static @Nullable Object defaultOf(Class<?> type) {
    return type.isPrimitive() ? Array.get(Array.newInstance(type, 1), 0) : null;
  }

  /** The enum of a constant with a body; any other class itself. */
  public static Class<?> withoutEnumBody(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    return parent != null && parent.isEnum() ? parent : type;
  }

  private static ClassValue<Boolean> overriding(String method, Class<?>... parameters) {
    return new ClassValue<>() {
      @Override
      protected Boolean computeValue(Class<?> type) {
        return declarerOf(type, method, parameters) != Object.class;
      }
    };
  }
}
