package io.seawall.internal.value;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import io.seawall.ValueCodec;
import java.io.IOException;

/**
 * The built-in codec, restricted to the classes that one cache allows. It writes fields with Kryo,
 * and also reads the {@linkplain JdkSerialization Java serialization format}.
 */
final class BinaryCodec<V> implements ValueCodec<V> {
  /** Part of every schema hash, so that nodes with different formats miss each other's entries. */
  static final String FORMAT = "kryo/1";

  private final AllowedClasses allowed;
  final JdkSerialization jdk;

  BinaryCodec(AllowedClasses allowed) {
    this.allowed = allowed;
    jdk = new JdkSerialization(allowed);
  }

  @Override
  public byte[] encode(V value) {
    Output output = new FastOutput();
    try (var pooled = KryoPool.borrow()) {
      pooled.kryo().writeValue(output, value, allowed);
    }
    return output.toBytes();
  }

  @Override
  @SuppressWarnings("unchecked")
  public V decode(byte[] bytes) throws IOException, ClassNotFoundException {
    if (JdkSerialization.wrote(bytes)) {
      return (V) jdk.decode(bytes);
    }
    Input input = new BoundedInput(bytes);
    Object value;
    try (var pooled = KryoPool.borrow()) {
      try {
        value = pooled.kryo().readValue(input, allowed);
      } catch (RuntimeException | Error e) {
        pooled.replaceKryo();
        throw e;
      }
    }
    if (value == null || input.position() != bytes.length) {
      throw new CodecException("The bytes are damaged: they are not exactly one value");
    }
    return (V) value;
  }

  @Override
  public String format() {
    return FORMAT;
  }
}
