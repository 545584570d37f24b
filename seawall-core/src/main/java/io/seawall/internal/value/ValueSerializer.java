package io.seawall.internal.value;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hashing;
import com.esotericsoftware.kryo.io.KryoBufferOverflowException;
import io.seawall.ValueCodec;
import io.seawall.internal.reflect.Types;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Encodes, decodes and copies the values of one cache. Thread-safe, and it never blocks. */
public final class ValueSerializer<V> {
  public static final int MAX_BYTES = ValueLimits.MAX_BYTES;

  private static final int MAX_CAUSES = 10;

  /** Caching a value takes up to three copies of it. */
  private static final long MAX_HEAP_BYTES = Runtime.getRuntime().maxMemory() / 6;

  /** About the most bytes of heap for a byte of encoding. Smaller values need no weighing. */
  private static final int MAX_EXPANSION = 64;

  /** A value's bytes, and the new value that they decode to. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Encoded<V>(byte[] bytes, V decoded) {}

  private final String typeName;
  private final Class<?> valueClass;
  private final ValueCodec<V> codec;
  private final long schemaHash;

  /** For a type of Seawall's own, with the built-in codec. */
  public ValueSerializer(Type valueType) {
    this(valueType, null, List.of(), TrustedClasses.withoutWarnings(), null);
  }

  /**
   * For the values of a cache.
   *
   * @param allowed further classes or packages that may stand where the declared type is open
   * @param loader finds those classes, if no thread's context class loader does
   */
  public ValueSerializer(
      Type valueType,
      @Nullable ValueCodec<V> codec,
      Collection<String> allowed,
      TrustedClasses trusted,
      @Nullable ClassLoader loader) {
    TypeSchema schema = new TypeSchema(valueType);
    this.typeName = valueType.getTypeName();
    this.valueClass = Types.boxed(Types.raw(valueType));
    this.codec =
        codec == null
            ? new BinaryCodec<>(new AllowedClasses(schema, allowed, trusted, loader))
            : codec;

    this.schemaHash =
        Hashing.komihash5_0()
            .hashStream()
            .putString(this.codec.format())
            .putLong(schema.fingerprint())
            .getAsLong();
  }

  /**
   * The schema hash. It is the same in every JVM for the same format and the same reachable fields
   * and enum constants. Bytes must be decoded only under the schema hash that they were encoded
   * with.
   */
  public long schemaHash() {
    return schemaHash;
  }

  /**
   * Encodes the value in the first format that decodes it again: the codec's own, else Java
   * serialization. Throws {@link CodecException} if there is none.
   */
  public Encoded<V> roundTrip(V value) {
    try {
      return withDecoded(value, encode(value));
    } catch (CodecException e) {
      if (e.tooLarge() || !(codec instanceof BinaryCodec<V> builtIn)) {
        throw e;
      }
      return withDecoded(value, encode(() -> builtIn.jdk.encode(checked(value))));
    }
  }

  /** Returns the value's bytes in the codec's own format, or throws {@link CodecException}. */
  public byte[] encode(V value) {
    return encode(() -> codec.encode(checked(value)));
  }

  private byte[] encode(Callable<byte[]> encoder) {
    byte[] bytes;
    try {
      bytes = requireNonNull(encoder.call(), "The ValueCodec gave null");
    } catch (Exception | StackOverflowError | LinkageError e) {
      throw failure("encode", e);
    }
    if (bytes.length > MAX_BYTES) {
      throw tooLarge();
    }
    return bytes;
  }

  private Encoded<V> withDecoded(V value, byte[] bytes) {
    if (bytes.length > MAX_HEAP_BYTES / MAX_EXPANSION
        && HeapSize.of(value, MAX_HEAP_BYTES) > MAX_HEAP_BYTES) {
      throw new CodecException(
          "A value of " + typeName + " takes over a sixth of the heap. Cache it in parts.",
          null,
          true);
    }
    return new Encoded<>(bytes, decode(bytes, 0, bytes.length));
  }

  /**
   * Returns a new value, or throws {@link CodecException}. The array is neither kept nor changed.
   */
  public V decode(byte[] bytes, int offset, int length) {
    try {
      Objects.checkFromIndexSize(offset, length, bytes.length);
      boolean asItIs = length == bytes.length && codec instanceof BinaryCodec;
      return checked(
          codec.decode(asItIs ? bytes : Arrays.copyOfRange(bytes, offset, offset + length)));
    } catch (Exception | StackOverflowError | LinkageError e) {
      throw failure("decode", e);
    }
  }

  /** Whether nothing in the value can change, so that callers may share it. */
  public boolean isImmutable(V value) {
    return Immutability.holdsFor(value);
  }

  /**
   * Returns a deep copy of a value that has no encoding, transient fields included. It shares only
   * immutable parts. Throws {@link CodecException} if there is none.
   */
  public V copy(V value) {
    return copy(value, true, false);
  }

  /**
   * The fastest way to copy this value repeatedly, found by copying it once. The value must not
   * change afterwards. Throws {@link CodecException} if it cannot be copied.
   *
   * @param decoded whether it came from {@link #decode}
   */
  public UnaryOperator<V> copierOf(V value, boolean decoded) {
    // The built-in codec leaves transient fields to the constructor. The user's may fill them.
    boolean withTransient = !decoded || !(codec instanceof BinaryCodec);
    try (var pooled = KryoPool.borrow()) {
      SafeKryo kryo = pooled.kryo();
      kryo.copyValue(value, withTransient, false);
      if (!kryo.copiedATree()) {
        return original -> copy(original, withTransient, true);
      }
      return TreeCopier.of(withTransient, kryo.copiedFlatLists()).copierOf(value.getClass());
    } catch (RuntimeException | StackOverflowError | LinkageError e) {
      throw failure("copy", e);
    }
  }

  private V copy(V value, boolean withTransient, boolean repeated) {
    try (var pooled = KryoPool.borrow()) {
      return pooled.kryo().copyValue(value, withTransient, repeated);
    } catch (RuntimeException | StackOverflowError | LinkageError e) {
      throw failure("copy", e);
    }
  }

  private V checked(@Nullable V value) {
    if (value == null || !valueClass.isInstance(value)) {
      String found = value == null ? "null" : "a " + value.getClass().getTypeName();
      throw new CodecException("It is " + found + ", which is not of the declared type");
    }
    return value;
  }

  private CodecException failure(String verb, Throwable thrown) {
    if (thrown instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    // Kryo and reflection wrap what went wrong.
    Throwable cause = thrown;
    for (int i = 0; i < MAX_CAUSES && cause.getCause() != null; i++) {
      cause = cause.getCause();
    }
    if (cause instanceof KryoBufferOverflowException) {
      return tooLarge();
    }
    // Kryo's messages go on for a line per level of nesting.
    String reason =
        cause instanceof CodecException
            ? cause.getMessage()
            : cause.toString().lines().findFirst().orElse("");
    return new CodecException(
        "Cannot " + verb + " a value of " + typeName + ": " + reason, cause, false);
  }

  private CodecException tooLarge() {
    return new CodecException(
        "A value of " + typeName + " is over 8 MiB when encoded. Cache it in parts.", null, true);
  }
}
