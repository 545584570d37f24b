package io.seawall.internal.value;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hashing;
import com.esotericsoftware.kryo.io.Output;
import io.seawall.internal.reflect.ClassFields;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The format of a value whose fields alone do not describe it: Java serialization, restricted to
 * the classes that one cache allows.
 *
 * <pre>
 * 0, version 1, the stream, in which each class is followed by a hash of its fields 8
 * </pre>
 *
 * <p>In Kryo's format a leading zero means null, which is never stored. So a release that does not
 * know this format treats it as a miss.
 */
final class JdkSerialization {
  private static final byte[] HEADER = {0, 1};

  /** A hash table has up to this many buckets for each byte of its contents. */
  private static final int ELEMENTS_PER_BYTE = 8;

  /**
   * Java serialization would leave a new field empty. The JDK keeps its own serialized forms
   * compatible.
   */
  private static final ClassValue<Long> FIELD_HASHES =
      new ClassValue<>() {
        @Override
        protected Long computeValue(Class<?> type) {
          String fields =
              ClassFields.of(type).stored().stream()
                  .map(field -> field.getName() + ":" + field.getType().getName())
                  .collect(Collectors.joining(" "));
          return Hashing.komihash5_0().hashCharsToLong(fields);
        }
      };

  private final AllowedClasses allowed;

  JdkSerialization(AllowedClasses allowed) {
    this.allowed = allowed;
  }

  static boolean wrote(byte[] bytes) {
    return bytes.length >= HEADER.length && bytes[0] == HEADER[0] && bytes[1] == HEADER[1];
  }

  byte[] encode(Object value) throws IOException, ClassNotFoundException {
    Output bytes = new FastOutput();
    bytes.writeBytes(HEADER);
    if (write(value, bytes)) {
      // A reference back to a surrogate is not resolved, and only a second write finds it.
      write(decode(bytes.toBytes()), OutputStream.nullOutputStream());
    }
    return bytes.toBytes();
  }

  Object decode(byte[] bytes) throws IOException, ClassNotFoundException {
    try (var in = new ValueInput(bytes)) {
      return requireNonNull(in.readObject());
    }
  }

  /** Returns whether the value needed surrogates. */
  private boolean write(Object value, OutputStream bytes) throws IOException {
    try (var out = new ValueOutput(bytes)) {
      out.writeObject(value);
      allowed.trust(out.classes);
      return out.hasSurrogates;
    }
  }

  private static final class ValueOutput extends ObjectOutputStream {
    final List<Class<?>> classes = new ArrayList<>();
    boolean hasSurrogates;
    private boolean hasProxy;

    ValueOutput(OutputStream bytes) throws IOException {
      super(bytes);
      enableReplaceObject(true);
    }

    @Override
    protected void annotateClass(Class<?> type) throws IOException {
      classes.add(type);
      writeLong(FIELD_HASHES.get(type));
    }

    @Override
    protected void annotateProxyClass(Class<?> type) {
      classes.addAll(List.of(type.getInterfaces()));
      hasProxy = true;
    }

    /** The fields behind a proxy can lead to a whole application, so those must be serializable. */
    @Override
    protected Object replaceObject(Object object) {
      Object[] surrogate = Surrogates.of(object);
      if (surrogate == null || (hasProxy && !(object instanceof Serializable))) {
        return object;
      }
      hasSurrogates = true;
      return surrogate;
    }
  }

  private final class ValueInput extends ObjectInputStream {
    private final List<Class<?>> accepted = new ArrayList<>();
    private final Map<String, Class<?>> superclasses = new HashMap<>();
    private final HashBudget hashing;
    private long elementsLeft;

    ValueInput(byte[] bytes) throws IOException {
      super(new ByteArrayInputStream(bytes, HEADER.length, bytes.length));
      hashing = new HashBudget(bytes.length);
      elementsLeft = (long) ELEMENTS_PER_BYTE * bytes.length;
      setObjectInputFilter(ObjectInputFilter.merge(this::checkLimits, getObjectInputFilter()));
      enableResolveObject(true);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass description) throws IOException {
      Class<?> type = accept(description.getName());
      if (readLong() != FIELD_HASHES.get(type)) {
        throw new CodecException("It was written for another schema of " + type.getTypeName());
      }
      return type;
    }

    @Override
    @SuppressWarnings("deprecation") // The stream wants the class, not an instance.
    protected Class<?> resolveProxyClass(String[] interfaces) {
      accept(Proxy.class.getName());
      Class<?>[] types = Arrays.stream(interfaces).map(this::accept).toArray(Class<?>[]::new);
      return Proxy.getProxyClass(types[0].getClassLoader(), types);
    }

    /** The stream does not tell what goes into a set next, so every object is charged. */
    @Override
    protected Object resolveObject(Object read) {
      if (read == null) {
        return read;
      }
      Object object = Surrogates.resolve(read);
      hashing.spend(object);
      return object;
    }

    /** The stream names a class's superclasses after it. They allow nothing further. */
    private Class<?> accept(String name) {
      Class<?> superclass = superclasses.get(name);
      if (superclass != null) {
        return superclass;
      }
      Class<?> type = allowed.resolve(name, accepted);
      if (!accepted.contains(type)) {
        accepted.add(type);
      }
      for (Class<?> up = type.getSuperclass(); up != null; up = up.getSuperclass()) {
        superclasses.put(up.getName(), up);
      }
      return type;
    }

    private ObjectInputFilter.Status checkLimits(ObjectInputFilter.FilterInfo info) {
      elementsLeft -= Math.max(0, info.arrayLength());
      return elementsLeft < 0 || info.depth() > ValueLimits.MAX_DEPTH
          ? ObjectInputFilter.Status.REJECTED
          : ObjectInputFilter.Status.UNDECIDED;
    }
  }
}
