package io.seawall;

/**
 * Turns values into the bytes kept in Redis and back, in place of the built-in binary codec. It is
 * called from many threads at once, and never sees {@code null} or a marker for an absent row.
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
