package io.seawall.internal.value;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.Registration;
import com.esotericsoftware.kryo.Serializer;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.util.MapReferenceResolver;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Kryo that writes, reads or copies one value at a time. It keeps nothing about a cache between
 * values, so all caches share a few of them.
 */
@SuppressWarnings({"unchecked", "rawtypes"})
class SafeKryo extends GraphKryo {
  private final IdentityHashMap<Class<?>, Registration> registrations = new IdentityHashMap<>();
  private final List<Runnable> whenComplete = new ArrayList<>();
  private final IdentityHashMap<Object, Object> replacements = new IdentityHashMap<>(2);
  private boolean mayHaveCycle;
  private @Nullable HashBudget hashing;
  private @Nullable IdentityTable copies;
  private int copying;
  private int nesting;

  private boolean copiesTransient;
  private boolean repeatsACopy;
  private boolean copiedATree;
  private boolean copiedFlatLists;

  SafeKryo() {
    super(new ClassTags());
    setReferenceResolver(new References());
    setOptimizedGenerics(false);
    setAutoReset(false);
    setMaxDepth(ValueLimits.MAX_DEPTH);
  }

  void writeValue(Output output, Object value, AllowedClasses allowed) {
    ClassTags tags = (ClassTags) getClassResolver();
    tags.begin(allowed);
    try {
      writeClassAndObject(output, value);
      allowed.trust(tags.named());
    } finally {
      reset();
    }
  }

  /** After a failure this instance must be dropped: Kryo's reset leaves reference ids behind. */
  @Nullable Object readValue(Input input, AllowedClasses allowed) {
    ((ClassTags) getClassResolver()).begin(allowed);
    hashing = new HashBudget(input.limit());
    Object value = readClassAndObject(input);
    complete();
    clearCycles();
    if (!replacements.isEmpty()) {
      replacements.clear();
    }
    reset();
    return value;
  }

  @Override
  void replace(Object read, Object replacement) {
    replacements.put(read, replacement);
  }

  <T> T copyValue(T value, boolean withTransient, boolean repeated) {
    copies = new IdentityTable();
    nesting = 0;
    copiesTransient = withTransient;
    repeatsACopy = repeated;
    copiedFlatLists = true;
    try {
      T copy = requireNonNull(copy(value));
      copiedATree = !mayHaveCycle;
      complete();
      return copy;
    } finally {
      copies = null;
      clearCycles();
    }
  }

  /** Whether the last value that was copied reached no mutable object twice. */
  boolean copiedATree() {
    return copiedATree;
  }

  /** Whether the array lists in the last value that was copied held nothing that needed a copy. */
  boolean copiedFlatLists() {
    return copiedFlatLists;
  }

  @Override
  boolean knowsListsAreFlat() {
    return false;
  }

  @Override
  void markListsNotFlat() {
    copiedFlatLists = false;
  }

  @Override
  boolean copiesTransient() {
    return copiesTransient;
  }

  @Override
  boolean repeatsACopy() {
    return repeatsACopy;
  }

  @Override
  boolean mayHaveCycle() {
    return mayHaveCycle;
  }

  /**
   * Checks now, and again once the lists that the keys refer back to are filled. Where nothing is
   * shared, the length of the input bounds the work of hashing.
   */
  @Override
  void checkKeys(Class<?> type, @Nullable Object container, @Nullable Object[] items) {
    if (mayHaveCycle) {
      Runnable check = () -> requireNonNull(hashing).spend(type, container, items);
      check.run();
      whenComplete(check);
    }
  }

  @Override
  void whenComplete(Runnable step) {
    whenComplete.add(step);
  }

  @Override
  public Registration getRegistration(Class type) {
    Registration registration = registrations.get(type);
    if (registration == null) {
      registration = SerializerFactory.of(this, type);
      registrations.put(type, registration);
    }
    return registration;
  }

  /**
   * Kryo omits tags in an array of a final class, so adding {@code final} would change the bytes.
   */
  @Override
  public boolean isFinal(Class type) {
    return false;
  }

  @Override
  public <T> @Nullable T copy(@Nullable T original) {
    if (original == null || original instanceof String) {
      return original;
    }
    Serializer<T> serializer = getRegistration(original.getClass()).getSerializer();
    if (serializer.isImmutable()) {
      return original;
    }
    IdentityTable made = requireNonNull(copies);
    int index = made.find(original);
    if (index >= 0) {
      return (T) onRevisit(made.copyAt(index));
    }
    if (++nesting > ValueLimits.MAX_DEPTH) {
      throw new CodecException(
          "Its depth is over " + ValueLimits.MAX_DEPTH + " objects. Flatten it.");
    }
    int enclosing = copying;
    copying = made.add(original);
    T copy = serializer.copy(this, original);
    made.setCopyAt(copying, copy);
    copying = enclosing;
    nesting--;
    return copy;
  }

  @Override
  public void reference(Object object) {
    if (copies == null) {
      super.reference(object);
    } else {
      copies.setCopyAt(copying, object);
    }
  }

  private Object onRevisit(@Nullable Object object) {
    if (object == null) {
      // Kryo would put null there.
      throw new CodecException(
          "A cycle leads back to a record, or to an immutable or wrapped collection, which cannot"
              + " exist before its contents. Break the cycle, or use a mutable class there.");
    }
    mayHaveCycle = true;
    return object;
  }

  private void complete() {
    if (mayHaveCycle) {
      whenComplete.forEach(Runnable::run);
    }
  }

  private void clearCycles() {
    if (mayHaveCycle) {
      mayHaveCycle = false;
      whenComplete.clear();
    }
  }

  private final class References extends MapReferenceResolver {
    @Override
    public boolean useReferences(Class type) {
      return type != String.class
          && !JdkSerializers.isScalar(type)
          && !Enum.class.isAssignableFrom(type);
    }

    @Override
    public Object getReadObject(Class type, int id) {
      Object read = onRevisit(super.getReadObject(type, id));
      return replacements.getOrDefault(read, read);
    }
  }
}
