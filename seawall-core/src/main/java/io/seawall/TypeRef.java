package io.seawall;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Objects;

/**
 * Names a generic type, which a class literal cannot: {@code new TypeRef<List<Product>>() {}}.
 *
 * @param <T> the type that is named
 */
public abstract class TypeRef<T> {
  private final Type type;

  /** Captures the type argument of the subclass. */
  protected TypeRef() {
    if (!(getClass().getGenericSuperclass() instanceof ParameterizedType parent)
        || parent.getRawType() != TypeRef.class
        || parent.getActualTypeArguments()[0] instanceof TypeVariable) {
      throw new IllegalArgumentException(
          "A TypeRef needs its type written out, as in new TypeRef<List<Product>>() {}, but got "
              + getClass().getGenericSuperclass().getTypeName());
    }
    this.type = parent.getActualTypeArguments()[0];
  }

  private TypeRef(Type type) {
    this.type = Objects.requireNonNull(type, "type");
  }

  /** Names a class. */
  public static <T> TypeRef<T> of(Class<T> type) {
    return new TypeRef<T>(type) {};
  }

  /** Names a type found by reflection, such as a method's return type. */
  public static TypeRef<?> of(Type type) {
    return new TypeRef<Object>(type) {};
  }

  /** The type that is named. */
  public final Type type() {
    return type;
  }

  @Override
  public final String toString() {
    return type.getTypeName();
  }
}
