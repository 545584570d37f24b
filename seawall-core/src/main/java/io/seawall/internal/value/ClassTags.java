package io.seawall.internal.value;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.DefaultClassResolver;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads the tag before each object, which is where classes are checked against the allow
 * list. A tag is a varint: 0 for null, 1 before a class's name and fingerprint, an even number for
 * a class of {@link JdkSerializers}, and an odd one for a declared class or one that was named
 * earlier in the value.
 */
final class ClassTags extends DefaultClassResolver {
  private static final int NULL_TAG = 0;
  private static final int NAME_TAG = 1;

  private final List<Class<?>> named = new ArrayList<>();
  private @Nullable AllowedClasses allowed;

  void begin(AllowedClasses allowed) {
    this.allowed = allowed;
  }

  /** The undeclared classes of the current value. */
  List<Class<?>> named() {
    return named;
  }

  @Override
  public void reset() {
    named.clear();
    allowed = null;
  }

  @Override
  @SuppressWarnings("rawtypes")
  public @Nullable Registration writeClass(Output output, @Nullable Class type) {
    if (type == null) {
      output.writeVarInt(NULL_TAG, true);
      return null;
    }
    Registration registration = kryo.getRegistration(type);
    if (registration.getId() >= 0) {
      output.writeVarInt(2 + 2 * registration.getId(), true);
    } else {
      writeUserClass(output, registration.getType());
    }
    return registration;
  }

  @Override
  public @Nullable Registration readClass(Input input) {
    int tag = input.readVarInt(true);
    if (tag == NULL_TAG) {
      return null;
    } else if (tag == NAME_TAG) {
      return kryo.getRegistration(readNamedClass(input));
    } else if (tag % 2 == 0) {
      return JdkSerializers.byId((tag - 2) / 2);
    }
    List<Class<?>> declared = requireNonNull(allowed).declared();
    int position = (tag - 3) / 2;
    return kryo.getRegistration(
        position < declared.size()
            ? declared.get(position)
            : named.get(position - declared.size()));
  }

  private void writeUserClass(Output output, Class<?> type) {
    AllowedClasses classes = requireNonNull(allowed);
    int position = classes.positionOf(type);
    if (position < 0 && named.contains(type)) {
      position = classes.declared().size() + named.indexOf(type);
    }
    if (position >= 0) {
      output.writeVarInt(3 + 2 * position, true);
      return;
    }

    named.add(type);
    output.writeVarInt(NAME_TAG, true);
    output.writeString(type.getName());
    output.writeLong(TypeSchema.of(type).fingerprint());
  }

  private Class<?> readNamedClass(Input input) {
    Class<?> type = requireNonNull(allowed).resolve(input.readString(), named);
    // The cache's schema hash covers only declared classes, so any other carries its own.
    if (input.readLong() != TypeSchema.of(type).fingerprint()) {
      throw new CodecException("It was written for another schema of " + type.getTypeName());
    }
    named.add(type);
    return type;
  }
}
