package io.seawall.spring.data;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * One of Spring's keys as the scalars, lists, sets and records that a cache names it by.
 *
 * @param canonical whether every equal key has this form too
 */
public record PlainKey(Object value, boolean canonical) {
  /** Whether it is one of the commonest keys, which need no conversion. */
  public static boolean isAlreadyPlain(@Nullable Object key) {
    return key instanceof Long
        || key instanceof Integer
        || (key instanceof String text && text.length() < KeyConverter.MAX_SIZE);
  }

  /**
   * Converts a key. Returns null if that is impossible, as for one that contains itself.
   *
   * @param owner the method or cache to name in an error
   */
  public static @Nullable PlainKey of(@Nullable Object key, Object owner) {
    if (key == null) {
      throw new IllegalArgumentException(
          "The key of %s is null. Name what identifies the result, as in key = \"#id\"."
              .formatted(owner));
    }
    try {
      KeyConverter converter = new KeyConverter();
      return new PlainKey(requireNonNull(converter.convert(key, 0)), converter.canonical);
    } catch (RuntimeException | StackOverflowError unusable) {
      return null;
    }
  }
}
