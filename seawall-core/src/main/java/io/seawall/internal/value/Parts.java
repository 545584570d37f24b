package io.seawall.internal.value;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import org.jspecify.annotations.Nullable;

/** The objects inside a container or a record, stored as a count and then one after the other. */
final class Parts {
  private Parts() {}

  static void write(Kryo kryo, Output output, @Nullable Object[] parts) {
    output.writeVarInt(parts.length, true);
    for (Object part : parts) {
      kryo.writeClassAndObject(output, part);
    }
  }

  static @Nullable Object[] read(Kryo kryo, Input input) {
    @Nullable Object[] parts = new Object[input.validateArrayLength(input.readVarInt(true))];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = kryo.readClassAndObject(input);
    }
    return parts;
  }

  /** Replaces each part by its copy, and tells whether all of them were their own copies. */
  static boolean copyInPlace(Kryo kryo, @Nullable Object[] parts) {
    boolean shared = true;
    for (int i = 0; i < parts.length; i++) {
      Object part = parts[i];
      parts[i] = kryo.copy(part);
      shared &= parts[i] == part;
    }
    return shared;
  }
}
