package io.seawall.internal.value;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.serializers.DefaultArraySerializers.BooleanArraySerializer;
import com.esotericsoftware.kryo.serializers.DefaultArraySerializers.ObjectArraySerializer;

/**
 * Kryo's two array serializers that would allocate any length without checking it against the
 * input.
 */
@SuppressWarnings("rawtypes")
final class BoundedArrays {
  private BoundedArrays() {}

  static Serializer<?> ofBooleans() {
    return new BooleanArraySerializer() {
      @Override
      public boolean[] read(Kryo kryo, Input input, Class type) {
        return super.read(kryo, withLengthChecked(input), type);
      }
    };
  }

  static Serializer<?> ofObjects(Kryo owner, Class<?> arrayType) {
    return new ObjectArraySerializer(owner, arrayType) {
      @Override
      public Object[] read(Kryo kryo, Input input, Class type) {
        return super.read(kryo, withLengthChecked(input), type);
      }
    };
  }

  /** Kryo stores one more than the length. */
  private static Input withLengthChecked(Input input) {
    int start = input.position();
    input.validateArrayLength(input.readVarInt(true) - 1);
    input.setPosition(start);
    return input;
  }
}
