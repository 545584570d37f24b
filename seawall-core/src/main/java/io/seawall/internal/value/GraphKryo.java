package io.seawall.internal.value;

import com.esotericsoftware.kryo.ClassResolver;
import com.esotericsoftware.kryo.Kryo;
import org.jspecify.annotations.Nullable;

/**
 * What a serializer may ask about the object graph that is being read or copied. Kryo passes itself
 * to every serializer, so a subclass of it is the only place for such state.
 */
abstract class GraphKryo extends Kryo {
  GraphKryo(ClassResolver classResolver) {
    super(classResolver, null);
  }

  /** Later references to an object that has been read lead to its replacement. */
  abstract void replace(Object read, Object replacement);

  /** Whether the value's array lists are known to hold nothing that needs a copy. */
  abstract boolean knowsListsAreFlat();

  /** Records that an array list held an item that needed a copy. */
  abstract void markListsNotFlat();

  abstract boolean copiesTransient();

  /** Whether the value has been copied before, which shows that its wrappers can be. */
  abstract boolean repeatsACopy();

  /** Whether some object has been visited twice so far. */
  abstract boolean mayHaveCycle();

  /** Rejects keys of a set or map that have been read and would take too long to hash. */
  abstract void checkKeys(Class<?> type, @Nullable Object container, @Nullable Object[] items);

  /** Runs the step once every field of the value is set. */
  abstract void whenComplete(Runnable step);
}
