package io.seawall.internal.value;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.seawall.internal.reflect.ClassFields;
import org.jspecify.annotations.Nullable;

/**
 * For a class whose fields may not fully describe an instance. It refuses to write such instances,
 * and replaces what it reads by the singleton or by the result of {@code readResolve}.
 */
final class CheckedSerializer extends Serializer<Object> {
  private final Serializer<Object> byFields;
  private final Hooks hooks;
  private final @Nullable Object singleton;

  private CheckedSerializer(Class<?> type, Serializer<Object> byFields) {
    this.byFields = byFields;
    hooks = Hooks.of(type);
    singleton = Constants.singletonOf(type);
  }

  static Serializer<Object> ifNeeded(Class<?> type, Serializer<Object> byFields) {
    Hooks hooks = Hooks.of(type);
    boolean needed =
        hooks.replacesItself()
            || hooks.resolves()
            || Constants.existIn(type)
            || ClassFields.of(type).hasTransient();
    return needed ? new CheckedSerializer(type, byFields) : byFields;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void write(Kryo kryo, Output output, Object object) {
    checkNotReplaced(object);
    if (singleton != null ? object != singleton : Constants.nameOf(object) != null) {
      throw new CodecException(object.getClass().getName() + " has constants");
    }
    TransientState.checkNotNeeded(object);
    byFields.write(kryo, output, object);
  }

  @Override
  public Object read(Kryo kryo, Input input, Class<?> type) {
    Object read = byFields.read(kryo, input, type);
    if (singleton == null && !hooks.resolves()) {
      return read;
    }
    Object resolved = singleton != null ? singleton : hooks.resolve(read);
    ((GraphKryo) kryo).replace(read, resolved);
    return resolved;
  }

  @Override
  public Object copy(Kryo kryo, Object original) {
    checkNotReplaced(original);
    return Constants.nameOf(original) != null
        ? original
        : hooks.resolve(byFields.copy(kryo, original));
  }

  private void checkNotReplaced(Object object) {
    if (hooks.replacesItself()) {
      throw new CodecException(
          object.getClass().getName()
              + " is replaced by another object when serialized, as a lazy proxy is");
    }
  }
}
