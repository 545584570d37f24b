package io.seawall.internal.codec;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hashing;
import com.esotericsoftware.kryo.io.KryoBufferOverflowException;
import io.seawall.ValueCodec;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Encodes, decodes and copies the values of one cache. Thread-safe, and it never blocks. */
public final class Values<V> {
  public static final int MAX_BYTES = 8 * 1024 * 1024;
  static final String REMEDY =
      "Cache plain data instead, mark the field transient, or give the cache a ValueCodec.";
  private static final int MAX_CAUSES = 10;

  private final String typeName;
  private final Class<?> valueClass;
  private final ValueCodec<V> codec;
  private final long shape;

  /** The binary codec drops transient fields, but the user's codec may fill them. */
  private final boolean copiesTransient;

  /**
   * Checks the declared type, unless there is a codec.
   *
   * @param allowed further classes or packages that may stand where the declared type is open
   * @throws IllegalArgumentException if the type can never be encoded
   */
  public Values(Type valueType, @Nullable ValueCodec<V> codec, Collection<String> allowed) {
    Reach reach = new Reach(valueType);
    this.typeName = valueType.getTypeName();
    if (codec == null && reach.obstacle() != null) {
      throw new IllegalArgumentException(
          "Values of " + typeName + " cannot be encoded: " + reach.obstacle() + ". " + REMEDY);
    }
    this.valueClass = Types.boxed(Types.raw(valueType));
    this.codec = codec == null ? new BinaryCodec<>(new AllowedClasses(reach, allowed)) : codec;
    this.copiesTransient = codec != null;
    this.shape =
        Hashing.komihash5_0()
            .hashStream()
            .putString(this.codec.format())
            .putLong(reach.fingerprint())
            .getAsLong();
  }

  /**
   * The same in every JVM for the same format and the same reachable fields and enum constants.
   * Bytes must be decoded only under the shape that they were encoded with.
   */
  public long shape() {
    return shape;
  }

  /** Returns the value's bytes, or throws {@link CodecException}. */
  public byte[] encode(V value) {
    byte[] bytes;
    try {
      bytes = requireNonNull(codec.encode(checked(value)), "The ValueCodec gave null");
    } catch (Exception | StackOverflowError | LinkageError e) {
      throw failure("encode", e);
    }
    if (bytes.length > MAX_BYTES) {
      throw tooLarge();
    }
    return bytes;
  }

  /**
   * Returns a new value, or throws {@link CodecException}. The array is neither kept nor changed.
   */
  public V decode(byte[] bytes, int offset, int length) {
    try {
      Objects.checkFromIndexSize(offset, length, bytes.length);
      return checked(codec.decode(Arrays.copyOfRange(bytes, offset, offset + length)));
    } catch (Exception | StackOverflowError | LinkageError e) {
      throw failure("decode", e);
    }
  }

  /** Whether nothing in the value can change, so that callers may share it. */
  public boolean isImmutable(V value) {
    return Immutability.holdsFor(value);
  }

  /** Returns a deep copy that shares only immutable parts, or throws {@link CodecException}. */
  public V copy(V value) {
    try (var loan = GraphPool.borrow()) {
      return loan.graph().copyValue(value, copiesTransient);
    } catch (RuntimeException | StackOverflowError | LinkageError e) {
      throw failure("copy", e);
    }
  }

  /**
   * The fastest way to copy this value again and again, found by copying it once. The value must
   * not change afterwards. Throws {@link CodecException} if it cannot be copied.
   */
  public UnaryOperator<V> copierOf(V value) {
    try (var loan = GraphPool.borrow()) {
      Graph graph = loan.graph();
      graph.copyValue(value, copiesTransient);
      if (!graph.copiedATree()) {
        return this::copy;
      }
      return TreeCopier.of(copiesTransient, graph.copiedFlatLists()).copierOf(value.getClass());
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
