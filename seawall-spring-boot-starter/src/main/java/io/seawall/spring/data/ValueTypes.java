package io.seawall.spring.data;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Relates the types in method signatures to each other and to values. */
public final class ValueTypes {
  private static final ResolvableType ANY = ResolvableType.forClass(Object.class);

  private static final int MAX_DEPTH = 8;

  private ValueTypes() {}

  /** The type with its variables and wildcards replaced by classes, and without primitives. */
  public static ResolvableType concrete(ResolvableType type) {
    Class<?> raw = ClassUtils.resolvePrimitiveIfNecessary(type.toClass());
    if (raw == void.class || raw == Void.class) {
      return ANY;
    } else if (raw.getTypeParameters().length == 0 || type.hasUnresolvableGenerics()) {
      return ResolvableType.forClass(raw);
    }
    return ResolvableType.forClassWithGenerics(
        raw,
        Arrays.stream(type.getGenerics()).map(ValueTypes::concrete).toArray(ResolvableType[]::new));
  }

  /** The one of the types that includes all the others, or else {@code Object}. */
  public static ResolvableType common(List<ResolvableType> types) {
    return types.stream()
        .filter(type -> types.stream().allMatch(type::isAssignableFrom))
        .min(Comparator.comparing(ResolvableType::toString))
        .orElse(ANY);
  }

  /** The names of the classes outside the JDK that a concrete type mentions. */
  public static Stream<String> classNames(ResolvableType type) {
    if (type.isArray()) {
      return classNames(type.getComponentType());
    }
    Stream<ResolvableType> arguments =
        type.getType() instanceof Class ? Stream.empty() : Arrays.stream(type.getGenerics());
    return Stream.concat(
        Stream.of(type.toClass()).filter(raw -> !Fields.isJdk(raw)).map(Class::getName),
        arguments.flatMap(ValueTypes::classNames));
  }

  /** Whether a value is of the type, type arguments included. A container's first item decides. */
  public static boolean fits(ResolvableType type, @Nullable Object value) {
    return fits(type, value, 0);
  }

  private static boolean fits(ResolvableType type, @Nullable Object value, int depth) {
    if (value == null) {
      return true;
    } else if (!ClassUtils.isAssignableValue(type.toClass(), value)) {
      return false;
    } else if (!type.hasGenerics() || depth == MAX_DEPTH) {
      return true;
    } else if (value instanceof Iterable<?> items) {
      Iterator<?> first = items.iterator();
      return !first.hasNext()
          || fits(type.as(Iterable.class).getGeneric(), first.next(), depth + 1);
    } else if (value instanceof Map<?, ?> map) {
      ResolvableType declared = type.asMap();
      return map.entrySet().stream()
          .limit(1)
          .allMatch(
              entry ->
                  fits(declared.getGeneric(0), entry.getKey(), depth + 1)
                      && fits(declared.getGeneric(1), entry.getValue(), depth + 1));
    }
    return Fields.of(type.toClass()).stream()
        .allMatch(
            field ->
                fits(
                    ResolvableType.forField(field, type),
                    ReflectionUtils.getField(field, value),
                    depth + 1));
  }
}
