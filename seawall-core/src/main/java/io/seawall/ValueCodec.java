package io.seawall;

/**
 * Turns values into the bytes kept in Redis and back, in place of the built-in binary codec. It is
 * called from many threads at once, and never sees {@code null} or a marker for an absent row.
 *
 * <p>Unlike the built-in codec, it encodes a whole value before its size is known. With the
 * built-in one:
 *
 * <ul>
 *   <li>A singleton comes back as itself if it has {@code readResolve}, is a Kotlin {@code object},
 *       or is an immutable constant of its own class without {@code equals}. Other constants come
 *       back as copies.
 *   <li>A value stays on its node if {@code equals}, a getter or a public field would show that a
 *       transient field was dropped, or if that field holds data in a class that is not {@code
 *       Serializable}.
 *   <li>An unmodifiable or synchronized wrapper comes back around a snapshot, and is copied for
 *       each caller. One around a collection with its own lookup, such as a map that ignores case,
 *       is serialized with that collection.
 *   <li>A {@code LinkedHashMap} in access order keeps its order, and no longer changes it.
 * </ul>
 *
 * @param <V> the type of the values
 */
public interface ValueCodec<V> {
  /** Returns the value's bytes. If it throws, the value is not stored in Redis. */
  byte[] encode(V value) throws Exception;

  /** Returns a new value, equal to the one encoded. If it throws, the entry counts as a miss. */
  V decode(byte[] bytes) throws Exception;

  /**
   * Names the format. Entries written under another name are misses, so change it whenever old
   * bytes would be misread. By default it is the name of the codec's class.
   */
  default String format() {
    return getClass().getName();
  }
}
